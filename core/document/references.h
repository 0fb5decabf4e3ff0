/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/document/schema.h"
#include "core/model/snapshot.h"

/* How a document's entries name layers and paths. */

/* A snapshot's items by name. It borrows the snapshot. */
typedef struct IbDirectory IbDirectory;

IbDirectory *ib_directory_new(const IbSnapshot *snapshot);
void ib_directory_free(IbDirectory *directory);

/* `kind` is "layer", at any depth, or "path". The item (IbItem) of exactly that name, else all
 * whose folded name is the same; NULL if there are none. */
const GPtrArray *ib_directory_find(const IbDirectory *directory, const char *kind,
                                   const char *name);

/* A mention is an object of a checked document that names an item, with perhaps a "stroke" of it
 * and an "anchor" of that: an entry, or an end of a pair. */

/* The members of a pair that hold its mentions. */
extern const char *const ib_pair_ends[2];

/* The mention at that end of a pair; NULL for no partner. */
JsonObject *ib_pair_end(JsonObject *pair, int end);

/* "layer" or "path": the member that names the item. */
const char *ib_mention_kind(JsonObject *mention);

/* Its "stroke" or "anchor"; -1 if it has none, or if that is not among its schema's `members`. */
int ib_mention_index(JsonObject *mention, const IbMember *members, const char *name);

/* The entries in one of the document's lists, which may be missing. */
guint ib_entry_count(JsonObject *document, const char *list);
JsonObject *ib_entry(JsonObject *document, const char *list, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbDirectory, ib_directory_free)
