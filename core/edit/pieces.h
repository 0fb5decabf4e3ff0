/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* Edits to the painted pieces of the active figure, which are given by the ids of their layers.
 * Lists run from the back. */

/* A new list of all that could show: the layers of a cut-out, or the children of its group, hidden
 * or not. It is empty for a figure that is one layer. */
GArray *ib_scene_pieces(const IbScene *scene);

/* A new list of those that show at a time among the keys. */
GArray *ib_scene_shown_pieces(const IbScene *scene, double time);

/* These hold from the key at the edit's time on, which they make if need be. The first fails if
 * nothing would show. The second moves a piece that shows forwards (1) or backwards (-1). */
gboolean ib_edit_show_piece(IbEdit *edit, int layer, gboolean shows);
void ib_edit_raise_piece(IbEdit *edit, int layer, int step);

/* Shows one piece in place of another, which must show. */
void ib_edit_swap_piece(IbEdit *edit, int old, int layer);

/* The bone that the user has put the piece on, or NULL. Setting NULL makes it automatic again. */
const IbJointIndex *ib_scene_piece_bone(const IbScene *scene, int layer);
void ib_scene_set_piece_bone(IbScene *scene, int layer, const IbJointIndex *bone);

/* A new set of the indices of the bones that move the piece at that time. */
GArray *ib_prepared_piece_bones(const IbPreparedScene *prepared, int layer, double time);
