/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

/* Validates a document against the schema, without reference to any image. An error gives the
 * location, such as "styles[2].width", the value there, and what to give instead.
 *
 * `later` is a hash set that owns its strings. It lists the members that only a later release
 * knows, each by its location without indices, such as "styles.glow". */

/* Checks the stored form. Unknown members are accepted, and added to `later`. */
gboolean ib_document_check_stored(JsonObject *document, GHashTable *later, GError **error);

/* Checks the form that scripts give. Unknown members are refused unless they are in `later`. */
gboolean ib_document_check_named(JsonObject *document, GHashTable *later, GError **error);

/* Whether its "version" is greater than IB_DOCUMENT_VERSION. */
gboolean ib_document_is_newer(JsonObject *document);
