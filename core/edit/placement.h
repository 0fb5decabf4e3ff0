/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* Edits to where the active track is: its transform keys, routes, pivot and parents. They are made
 * at the edit's `playhead`, and each states the scene's tracks (tracks.h).
 *
 * The entries of `transforms` and `parents` that share a time are one transform key to the user,
 * and a stretch is the time from one such key to the next. A change blends in from the key before,
 * and lasts until a later key gives that channel. */

/* Sets of channels. */
#define IB_POSITION (1u << IB_CHANNEL_X | 1u << IB_CHANNEL_Y)
#define IB_SCALE (1u << IB_CHANNEL_SCALE_X | 1u << IB_CHANNEL_SCALE_Y)
#define IB_ALL_CHANNELS ((1u << IB_CHANNELS) - 1)

/* The time of the track's latest transform key at or before `time`, or of its first after that.
 * Negative if there is none. */
double ib_track_mark_before(const IbTrack *track, double time);
double ib_track_mark_after(const IbTrack *track, double time);

/* The time at which the stretch starts that `time` is in. From the last transform key on it is the
 * last stretch, as that is the move that has just been made. Negative if there is none. */
double ib_track_stretch_at(const IbTrack *track, double time);

/* The entry that shapes the stretch at that time, and the parent key that holds then; or NULL. */
IbTransformKey *ib_track_transform_before(const IbTrack *track, double time);
const IbParentKey *ib_track_parent_at(const IbTrack *track, double time);

/* Takes any route off the entry. */
void ib_scene_drop_route(IbScene *scene, IbTransformKey *key);

/* Sorts the entries after their times have changed, and drops a route that leads to no key. */
void ib_track_sort_marks(IbScene *scene, IbTrack *track);

/* The active track's transform. A track that the plan lacks is where it was drawn. */
IbTransformState ib_prepared_transform(const IbPreparedScene *prepared, double time);

/* Sets those channels, within the document's limits. Returns the id of the entry. */
int ib_edit_set_transform(IbEdit *edit, const double values[IB_CHANNELS], guint channels);

/* Makes a transform key that holds all that shows. Returns the id of the entry. */
int ib_edit_key_transform(IbEdit *edit);

/* Flips it along IB_CHANNEL_SCALE_X or IB_CHANNEL_SCALE_Y, from one frame to the next. Returns the
 * id of the entry. */
int ib_edit_flip(IbEdit *edit, IbChannel axis);

/* `pivot` is a point of the track as it is drawn. The track stays where it is at its start. */
void ib_edit_set_pivot(IbEdit *edit, IbPoint pivot);

/* These change the stretch at `time`, and do nothing if there is none. One that is to orient the
 * track gets a straight route if it has none. */
void ib_edit_set_spacing(IbEdit *edit, double time, IbEasing easing, IbTimingCurve curve);
void ib_edit_set_orient(IbEdit *edit, double time, gboolean orients);
void ib_edit_straighten(IbEdit *edit, double time);

/* Bends the pivot's way into a route, so that at that time it is further by `by`, which is in the
 * track's own x and y. The ends stay. */
void ib_edit_bend(IbEdit *edit, double time, IbPoint by);

/* From the playhead on, the track is carried by the one with that id, or by its `bone` unless that
 * is NULL. 0 lets go. Nothing jumps. Fails if that would make a circle. */
gboolean ib_edit_set_parent(IbEdit *edit, int parent, const IbJointIndex *bone, GError **error);
