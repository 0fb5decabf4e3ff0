/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* Edits to what is selected on the timeline, in any number of tracks. A mark is a drawing key, or
 * an entry of a track's transforms or parents. `ids` is a set of their ids, and times are in
 * milliseconds. Locked tracks are left alone, and the active track stays active. */

typedef struct {
  int id;
  double time;
  gboolean is_drawing;
} IbMark;

/* A new array of the track's marks (IbMark): its drawing keys in order, then the others. A track
 * that is one picture or a camera's one shot has no mark for that. */
GArray *ib_track_marks(const IbScene *scene, const IbTrack *track);

/* The time of the earliest of them, or negative if the scene has none of them. */
double ib_scene_first_mark(const IbScene *scene, const GArray *ids);

/* Moves them by the same time, though not to before 0. A transform key replaces one that it lands
 * on. */
void ib_edit_move_marks(IbEdit *edit, const GArray *ids, double by);

void ib_edit_remove_marks(IbEdit *edit, const GArray *ids);

/* Gives the gap that leaves each of them that length, and moves the later keys of its kind. */
void ib_scene_set_gaps(IbScene *scene, const GArray *ids, double duration);

/* Delays all the active track's marks from `time` on. A negative amount takes time out, as far as
 * there is room. */
void ib_scene_delay_marks(IbScene *scene, double time, double amount);

/* Adds copies of marks of `source` to their tracks, the earliest at the playhead. Transform keys
 * from a single track go to the active one. A drawing key is copied as it is now, if it is still
 * there. Returns a new set of the ids of the copies. */
GArray *ib_edit_paste_marks(IbEdit *edit, IbPreparedScene *source, const GArray *ids);
