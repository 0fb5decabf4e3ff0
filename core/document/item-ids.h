/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"

/* A stamp is the note on a layer or path that gives it a lasting id: "ID TATTOO NEWEST NAME".
 * Copies inherit it, so the rest is there to tell which holder is the original: the item's tattoo,
 * the image's newest tattoo and the item's name, all as they were at the stamping. It is stored in
 * images: keep its form. */

/* Who holds which id in a snapshot, which it borrows. */
typedef struct IbStamps IbStamps;

IbStamps *ib_stamps_new(const IbSnapshot *snapshot);
void ib_stamps_free(IbStamps *stamps);

/* The items (IbItem) with that id, the original first; NULL if there are none. When the original
 * has been deleted, its lowest copy takes its place. */
const GPtrArray *ib_stamps_holders(const IbStamps *stamps, const char *id);

/* An id that will be this item's alone once the changes are made. */
const char *ib_stamps_claim(IbStamps *stamps, const IbItem *item);

/* The new stamp, or NULL for none, of each IbItem whose stamp must change: those claimed whose
 * stamp is missing or out of date, and all copies. Borrowed. */
GHashTable *ib_stamps_changes(const IbStamps *stamps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbStamps, ib_stamps_free)
