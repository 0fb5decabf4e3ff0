/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/prepared-scene.h"

/* One change to a work, made at a time. It goes by what a take of that work shows. Where a change
 * needs a key at that time, it makes one. */
typedef struct {
  IbWork *work; /* a copy of the take's, to change */
  IbTake *take;
  double time;        /* an edit moves this to where its result shows */
  IbDrawing *drawing; /* what showed at the start */
  GHashTable *copies; /* the id of each stroke that it has copied into a key, to its thread */
} IbEdit;

IbEdit *ib_edit_new(IbTake *take, double time);
void ib_edit_free(IbEdit *edit);

int ib_edit_thread(const IbEdit *edit, const IbWorkStroke *stroke);

/* The key at a time, added if there is none, such that the animation looks as it did. */
IbWorkKey *ib_edit_key_at(IbEdit *edit, double time);

/* Adds a key that shows what `drawing` does, though not every stroke need have a shape in it. */
IbWorkKey *ib_edit_add_key(IbEdit *edit, double time, const IbDrawing *drawing);

/* Gives the key its own shapes for those of the `threads` (a set of ids; NULL for all) that only
 * pass through it, as they are in `drawing`. The rest of their parts come with them. */
void ib_edit_fill_key(IbEdit *edit, IbWorkKey *key, const IbDrawing *drawing,
                      const GArray *threads);

/* The same with the drawing at the key's own time. */
void ib_edit_complete_key(IbEdit *edit, IbWorkKey *key, const GArray *threads);

/* Gives a key the pixels of `drawing`, if this is an animation of painted keys. */
void ib_edit_paint_key(IbEdit *edit, IbWorkKey *key, const IbDrawing *drawing);

/* Gives the key a pose of the take's skeleton, if that has one. */
void ib_edit_pose_key(IbEdit *edit, IbWorkKey *key, const IbBone *bones);

/* The bones in a drawing of the take, or with no poses yet those of the rest pose; or NULL. */
const IbBone *ib_edit_bones(const IbTake *take, const IbDrawing *drawing);

/* Forces the pairs between a stroke of the key and its thread's shapes on either side. */
void ib_edit_fix_pairs(IbEdit *edit, const IbWorkKey *key, const IbWorkStroke *stroke);

/* Makes two strokes partners, in place of any that either had on that side. */
void ib_work_force_pair(IbWork *work, IbWorkPair pair);

/* Ink that is just the key's strokes would be left behind by a change to them. This moves its look
 * into the strokes' styles and sets the layer aside, and likewise for keys with the same ink. */
void ib_edit_lift_ink(IbEdit *edit, IbWorkKey *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbEdit, ib_edit_free)
