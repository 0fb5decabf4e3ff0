/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

/* Parses and prints the document's JSON, the same way in every locale. Nothing here knows what its
 * members mean. */

/* Takes one JSON object in UTF-8, perhaps after a byte order mark. Size and nesting are checked
 * first. The error says where the text goes wrong. */
JsonObject *ib_document_parse(const char *text, gsize size, GError **error);

/* Prints one member, or one entry of a list, to a line. Free the result with g_free(). */
char *ib_document_print(JsonObject *document);

/* Prints a value on one line for a message, shortened if it is long. Free it with g_free(). */
char *ib_document_quote(JsonNode *value);
