/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/document/schema.h"
#include "core/model/snapshot.h"

/* How a document's entries name layers and paths. */

/* An index of a snapshot's items by name. It borrows the snapshot. */
typedef struct IbDirectory IbDirectory;

IbDirectory *ib_directory_new(const IbSnapshot *snapshot);
void ib_directory_free(IbDirectory *directory);

/* `kind` is "layer", which includes those in groups, or "path". Returns a borrowed array with the
 * item (IbItem) of exactly that name, or failing that with all whose folded name is the same.
 * Returns NULL if there are none. */
const GPtrArray *ib_directory_find(const IbDirectory *directory, const char *kind,
                                   const char *name);

/* A mention is an object in a validated document that refers to an item, and perhaps to a "stroke"
 * of it and an "anchor" of that stroke. It is either an entry of a list or one end of a pair. */

/* The members of a pair that hold its mentions. */
extern const char *const ib_pair_ends[2];

/* The mention at end 0 or 1 of a pair, or NULL if that end is null. */
JsonObject *ib_pair_end(JsonObject *pair, int end);

/* "layer" or "path": the member that names the item. */
const char *ib_mention_kind(JsonObject *mention);

/* The mention's "stroke" or "anchor", as `name` says. Returns -1 if it has none, or if that is not
 * among its schema's `members`. */
int ib_mention_index(JsonObject *mention, const IbMember *members, const char *name);

/* How many of the stroke's anchors a mention with those `members` can name. No bone starts at the
 * end of a chain. */
guint ib_mention_anchor_count(const IbMember *members, const IbCurve *stroke);

/* The lists of a track's keys, and the kind of item in each. */
extern const char *const ib_key_lists[2], *const ib_key_kinds[2];

/* The track that an entry of "parents" names, or NULL if it lets go. */
const char *ib_parent_name(JsonObject *parent);

/* The entries in one of the document's lists, or of a track's. A missing list has a count of 0. */
guint ib_entry_count(JsonObject *document, const char *list);
JsonObject *ib_entry(JsonObject *document, const char *list, guint index);

/* An entry's number, or the index of its word among `words`; `otherwise` if it has no such member.
 */
double ib_entry_number(JsonObject *entry, const char *name, double otherwise);
int ib_entry_choice(JsonObject *entry, const char *name, const IbChoice *words, int otherwise);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbDirectory, ib_directory_free)
