/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"
#include "core/edit/shape.h"

/* Edits to strokes. `chains` are sets of ids: see take.h. */

/* Fails, with the reason, where bones move paint: a key there cannot also draw strokes. */
gboolean ib_prepared_check_strokes(const IbPreparedScene *prepared, GError **error);

/* Adds shapes that exist from this time on, each path of them as a part of its own, so that it has
 * its own keys. Returns their threads. A picture that was the only key becomes a still layer. */
GArray *ib_edit_add_shapes(IbEdit *edit, const IbShape *shapes, guint n);

/* Gives a thread a new shape at this time, in its own style. The others move as they did. */
void ib_edit_redraw(IbEdit *edit, int chain, const IbShape *shape);

void ib_edit_transform(IbEdit *edit, const GArray *chains, IbAffine map);

/* Sets those `members` (IbGives) of the style, in every key or at this time only. */
void ib_edit_restyle(IbEdit *edit, const GArray *chains, const IbStyle *style, guint members,
                     gboolean everywhere);

/* Takes the threads out of every key. */
void ib_edit_remove_strokes(IbEdit *edit, const GArray *chains);

/* Makes this the last key that has them. */
void ib_edit_end_strokes(IbEdit *edit, const GArray *chains);

/* The threads as they show, as an array of IbShape. */
GArray *ib_edit_copy_shapes(IbEdit *edit, const GArray *chains);
