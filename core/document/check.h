/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

/* Checks a document against the schema, with no look at any image. An error names the place, such
 * as "styles[2].width", the value there, and what to give instead.
 *
 * `later` is a set of strings, which it owns: members that only a later release knows, each by its
 * place less the indices, such as "styles.dashes". */

/* As stored. It adds unknown members to `later`. */
gboolean ib_document_check_stored(JsonObject *document, GHashTable *later, GError **error);

/* As scripts give it. It refuses unknown members but those in `later`. */
gboolean ib_document_check_named(JsonObject *document, GHashTable *later, GError **error);

/* Whether it says that it is of a version after ours. */
gboolean ib_document_is_newer(JsonObject *document);
