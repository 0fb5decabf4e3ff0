/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

/* The document as text, in any locale. Nothing here knows what its members mean. */

/* Takes one JSON object in UTF-8, perhaps after a byte order mark. Size and nesting are checked
 * first. The error says where the text goes wrong. */
JsonObject *ib_document_parse(const char *text, gsize size, GError **error);

/* With one member, or one entry of a list, to a line. */
char *ib_document_print(JsonObject *document);

/* A value on one line, cut short if it is long, for a message. */
char *ib_document_quote(JsonNode *value);
