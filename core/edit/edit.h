/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/prepared-scene.h"

/* Editing, with no window. Scenes are immutable once shared, so an edit is copy-on-write, and undo
 * keeps the earlier copies. Edits are auto-keyed: one that needs a key at its time adds one. The
 * stages are:
 *
 * 1. open.h reads the scene and chooses the track to edit (active-track.h).
 * 2. prepared-scene.h makes its plan, and editor-renderer.h and onion.h draw that.
 * 3. An IbEdit copies the scene. keys.h, marks.h, strokes.h, pairs.h, bones.h, pieces.h,
 * placement.h, tracks.h and regroup.h change the copy, going by what the prepared scene shows.
 * freehand.h turns pointer input into strokes, and posing.h turns it into poses.
 * 4. history.h records the copy as the present scene.
 *
 * svg.h and scene-json.h are the clipboard's formats. Times are in milliseconds, and coordinates
 * are canvas pixels. */

/* One change to a scene, made at one time in the animation. */
typedef struct {
  IbScene *scene; /* a copy of the prepared one, to change */
  IbPreparedScene *prepared;
  double time;     /* among the active track's keys; an edit moves it to where its result shows */
  double playhead; /* on the scene's clock: see ib_scene_fold() */
  IbDrawing *drawing; /* what showed at the start */
  GHashTable *copies; /* from the id of each stroke that it has copied to its chain */
} IbEdit;

IbEdit *ib_edit_new(IbPreparedScene *prepared, double time);
void ib_edit_free(IbEdit *edit);

/* Drops what has been changed, so that a drag can try the edit again. */
void ib_edit_restart(IbEdit *edit);

/* Goes on with another track as the active one. No edit may have changed its keys yet. */
void ib_edit_select_track(IbEdit *edit, int track);

/* Where the playhead goes after the edit. */
double ib_edit_result_time(const IbEdit *edit);

/* The stroke's chain (see prepared-scene.h), even if this edit has only just copied it into a
 * key. */
int ib_edit_stroke_chain(const IbEdit *edit, const IbKeyStroke *stroke);

/* Returns the key at a time. If there is none, it adds one that leaves the animation looking the
 * same. */
IbKey *ib_edit_key_at(IbEdit *edit, double time);

/* Adds a key that shows what `drawing` does. Strokes that can pass through it are not copied in. */
IbKey *ib_edit_add_key(IbEdit *edit, double time, const IbDrawing *drawing);

/* Copies into the key, from `drawing`, the strokes of those `chains` that so far only pass through
 * it. `chains` is a set of ids, or NULL for all. The other strokes of their parts are copied
 * too. */
void ib_edit_fill_key(IbEdit *edit, IbKey *key, const IbDrawing *drawing, const GArray *chains);

/* The same with the drawing at the key's own time. */
void ib_edit_complete_key(IbEdit *edit, IbKey *key, const GArray *chains);

/* Renders `drawing` onto a new layer for the key, if the track's keys are painted. */
void ib_edit_paint_key(IbEdit *edit, IbKey *key, const IbDrawing *drawing);

/* Stores the pose in the key's `bones` path. It does nothing if there is no skeleton. */
void ib_edit_pose_key(IbEdit *edit, IbKey *key, const IbBone *bones);

/* The bones, borrowed, of a drawing of the prepared scene, or the rest pose if it has none. NULL if
 * there is no skeleton. */
const IbBone *ib_edit_bones(const IbPreparedScene *prepared, const IbDrawing *drawing);

/* Forces a stroke of the key to pair with the previous and next strokes of its chain. */
void ib_edit_fix_pairs(IbEdit *edit, const IbKey *key, const IbKeyStroke *stroke);

/* Makes two strokes partners, in place of any that either had on that side. */
void ib_scene_force_pair(IbScene *scene, IbStrokePair pair);

/* If a key's layer only holds the ink of its strokes, editing them would leave stale ink. This
 * copies the ink's appearance into the strokes' styles and sets the layer aside, in every key with
 * that ink. */
void ib_edit_ink_to_styles(IbEdit *edit, IbKey *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbEdit, ib_edit_free)
