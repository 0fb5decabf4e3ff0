/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"
#include "core/edit/shape.h"

/* Edits to strokes, at the edit's time. `chains` are sets of the ids of stroke chains, which
 * prepared-scene.h explains. */

/* Fails, with the reason, if the track is a painted figure with bones, which cannot also have
 * strokes. */
gboolean ib_prepared_check_strokes(const IbPreparedScene *prepared, GError **error);

/* Adds shapes that exist from this time on, and returns a new set of their chains. Each path
 * becomes a part, so that it can have keys of its own. Over a single picture they make a new track.
 */
GArray *ib_edit_add_shapes(IbEdit *edit, const IbShape *shapes, guint n);

/* Returns the key at this time, once it has strokes of its own for those chains. */
IbKey *ib_edit_open_key(IbEdit *edit, const GArray *chains);

/* Gives a chain a new shape at this time, and keeps its style. Other chains move as they did. */
void ib_edit_redraw(IbEdit *edit, int chain, const IbShape *shape);

void ib_edit_transform(IbEdit *edit, const GArray *chains, IbAffine map);

/* Sets those `members` (IbGives) of the style, in every key or at this time only. */
void ib_edit_restyle(IbEdit *edit, const GArray *chains, const IbStyle *style, guint members,
                     gboolean everywhere);

/* Removes the chains from every key. */
void ib_edit_remove_strokes(IbEdit *edit, const GArray *chains);

/* Makes the key at this time the last that has the chains. */
void ib_edit_end_strokes(IbEdit *edit, const GArray *chains);

/* Returns the chains as they show now, as a new array of IbShape. */
GArray *ib_edit_copy_shapes(IbEdit *edit, const GArray *chains);
