/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

/* Parses, builds and prints the document's JSON, the same way in every locale. Nothing here knows
 * what its members mean. */

/* Takes one JSON object in UTF-8, perhaps after a byte order mark. Size and nesting are checked
 * first. The error says where the text goes wrong. */
JsonObject *ib_document_parse(const char *text, gsize size, GError **error);

/* Prints one member, or one entry of a list, to a line. Free the result with g_free(). */
char *ib_document_print(JsonObject *document);

/* Prints a value on one line for a message, shortened if it is long. Free it with g_free(). */
char *ib_document_quote(JsonNode *value);

/* Sets the member to a list of those numbers. */
void ib_json_set_numbers(JsonObject *object, const char *name, const double *numbers, gsize n);

/* These read JSON that has not been checked. Each takes NULL, and gives NULL or 0 for a node of
 * another type. */
JsonNode *ib_json_member(JsonNode *object, const char *name);
const char *ib_json_text(JsonNode *node);
guint ib_json_length(JsonNode *list);

/* The index must be less than ib_json_length(). */
static inline JsonNode *ib_json_element(JsonNode *list, guint index) {
  return json_array_get_element(json_node_get_array(list), index);
}
