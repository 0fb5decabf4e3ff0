/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/prepared-scene.h"

/* One change to a work, made at a time. It goes by what a take of that work shows. Where a change
 * needs a key at that time, it makes one. */
typedef struct {
  IbScene *scene; /* a copy of the take's, to change */
  IbPreparedScene *prepared;
  double time;        /* an edit moves this to where its result shows */
  IbDrawing *drawing; /* what showed at the start */
  GHashTable *copies; /* the id of each stroke that it has copied into a key, to its thread */
} IbEdit;

IbEdit *ib_edit_new(IbPreparedScene *prepared, double time);
void ib_edit_free(IbEdit *edit);

int ib_edit_stroke_chain(const IbEdit *edit, const IbKeyStroke *stroke);

/* The key at a time, added if there is none, such that the animation looks as it did. */
IbKey *ib_edit_key_at(IbEdit *edit, double time);

/* Adds a key that shows what `drawing` does, though not every stroke need have a shape in it. */
IbKey *ib_edit_add_key(IbEdit *edit, double time, const IbDrawing *drawing);

/* Gives the key its own shapes for those of the `chains` (a set of ids; NULL for all) that only
 * pass through it, as they are in `drawing`. The rest of their parts come with them. */
void ib_edit_fill_key(IbEdit *edit, IbKey *key, const IbDrawing *drawing, const GArray *chains);

/* The same with the drawing at the key's own time. */
void ib_edit_complete_key(IbEdit *edit, IbKey *key, const GArray *chains);

/* Gives a key the pixels of `drawing`, if this is an animation of painted keys. */
void ib_edit_paint_key(IbEdit *edit, IbKey *key, const IbDrawing *drawing);

/* Gives the key a pose of the take's skeleton, if that has one. */
void ib_edit_pose_key(IbEdit *edit, IbKey *key, const IbBone *bones);

/* The bones in a drawing of the take, or with no poses yet those of the rest pose; or NULL. */
const IbBone *ib_edit_bones(const IbPreparedScene *prepared, const IbDrawing *drawing);

/* Forces the pairs between a stroke of the key and its thread's shapes on either side. */
void ib_edit_fix_pairs(IbEdit *edit, const IbKey *key, const IbKeyStroke *stroke);

/* Makes two strokes partners, in place of any that either had on that side. */
void ib_scene_force_pair(IbScene *scene, IbStrokePair pair);

/* Ink that is just the key's strokes would be left behind by a change to them. This moves its look
 * into the strokes' styles and sets the layer aside, and likewise for keys with the same ink. */
void ib_edit_ink_to_styles(IbEdit *edit, IbKey *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbEdit, ib_edit_free)
