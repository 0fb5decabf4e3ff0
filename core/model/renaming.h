/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"

/* Returns a shallow copy whose top-level layers and paths can be renamed until it is shared. It
 * owns its names, and shares everything else with `source`. */
IbSnapshot *ib_snapshot_for_renaming(IbSnapshot *source);

/* Gives the item with that id a copy of `name`. */
void ib_snapshot_rename(IbSnapshot *snapshot, int id, const char *name);

/* The items (IbItem, borrowed) of `renamed` whose names are not those in `original`. */
GPtrArray *ib_snapshot_renamed(const IbSnapshot *original, const IbSnapshot *renamed);

/* Returns a shallow copy in which each item takes the name of the one in `items` (IbItem) that has
 * its id, if there is one. */
IbSnapshot *ib_snapshot_with_names(IbSnapshot *snapshot, const GPtrArray *items);
