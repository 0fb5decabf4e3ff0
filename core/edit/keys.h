/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* Edits to the active track's keys and their times, in milliseconds. `ids` are sets of key ids. */

/* Makes a key of all that shows at the edit's time. If a key is there already, the new one goes
 * halfway to the next, or one gap after the last. Returns NULL if there is no room. */
IbKey *ib_edit_make_key(IbEdit *edit);

/* Replaces a key's content with all that shows at the edit's time. Fails for a key whose pose has
 * art bound to it. */
gboolean ib_edit_update_key(IbEdit *edit, guint index, GError **error);

/* The other keys keep their times, but if the first is removed, they all move up to start when it
 * did. If every key is removed, an empty one is added. */
void ib_edit_remove_keys(IbEdit *edit, const GArray *ids);

/* Moves keys by the same time, though not to before 0. They may pass other keys. While any would
 * land on another, all are moved a frame later. */
void ib_edit_move_keys(IbEdit *edit, const GArray *ids, double by);

/* Delays all keys from `time` on. A negative amount takes time out, as far as there is room. */
void ib_scene_insert_time(IbScene *scene, double time, double amount);

/* The time from a key to the next, or for the last key how long it is held. Setting it moves all
 * later keys. */
double ib_scene_duration(const IbScene *scene, guint index);
void ib_scene_set_duration(IbScene *scene, guint index, double duration);
