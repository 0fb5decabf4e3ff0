/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"

/* Persistent ids for layers and paths. An item's id is kept in a parasite called its stamp, whose
 * text is "ID TATTOO NEWEST NAME". Duplicates inherit the stamp, so the other fields identify the
 * original: they are the item's tattoo (GIMP's own item number), the image's highest tattoo and the
 * item's name when it was stamped. Images store this format, so it must not change. */

/* An index from ids to the items of a snapshot, which it borrows. */
typedef struct IbStamps IbStamps;

IbStamps *ib_stamps_new(const IbSnapshot *snapshot);
void ib_stamps_free(IbStamps *stamps);

/* A borrowed array of the items (IbItem) with that id, the original first, or NULL if there are
 * none. If the original was deleted, its lowest copy counts as the original. */
const GPtrArray *ib_stamps_holders(const IbStamps *stamps, const char *id);

/* Returns a borrowed id that only this item will have once ib_stamps_changes() are written. */
const char *ib_stamps_claim(IbStamps *stamps, const IbItem *item);

/* A borrowed table from each IbItem whose stamp must change to its new stamp, or to NULL to remove
 * it. It has every copy, and every claimed item whose stamp is missing or out of date. */
GHashTable *ib_stamps_changes(const IbStamps *stamps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbStamps, ib_stamps_free)
