/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* Edits to keys and their times. `ids` are sets of keys. */

/* Makes a key of all that shows. If the time has a key already, the new one comes a gap after the
 * last, or halfway to the next. NULL if there is no room. */
IbKey *ib_edit_make_key(IbEdit *edit);

/* Puts all that shows into another key. Fails for the rest pose, to which the art is bound. */
gboolean ib_edit_update_key(IbEdit *edit, guint index, GError **error);

/* The other keys keep their times, but the first to remain moves up to where the first was. The
 * last key of all is emptied. */
void ib_edit_remove_keys(IbEdit *edit, const GArray *ids);

/* Moves keys by the same time, though not to before 0. They may pass others; one that would land on
 * another stops a frame after it. */
void ib_edit_move_keys(IbEdit *edit, const GArray *ids, double by);

/* Delays all keys from `time` on. A negative amount takes time out, as far as there is room. */
void ib_scene_insert_time(IbScene *scene, double time, double amount);

/* The time from a key to the next, with later keys moving along; of the last, its hold. */
double ib_scene_duration(const IbScene *scene, guint index);
void ib_scene_set_duration(IbScene *scene, guint index, double duration);
