/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/model/limits.h"
#include "core/model/report.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Characters of a value that a message shows. */
#define QUOTE_LENGTH 60

static gboolean fail_at(const char *text, const char *position, GError **error) {
  guint line = 1;
  for (const char *c = text; c < position; c++)
    line += *c == '\n';
  g_autofree char *found = g_utf8_substring(position, 0, MIN(g_utf8_strlen(position, -1), 20));
  return ib_fail(error, IB_ERROR_DOCUMENT,
                 _("Line %u of the document is not JSON from “%s” on. Give one object in { }, with "
                   "straight double quotes and no comments."),
                 line, g_strdelimit(found, "\r\n", ' '));
}

/* The quote that closes the string, or NULL. */
static const char *end_of_string(const char *quote) {
  for (const char *c = quote + 1; *c; c += *c == '\\' && c[1] ? 2 : 1)
    if (*c == '"')
      return c;
  return NULL;
}

/* Limits the nesting before json-glib, which recurses once for each bracket, sees the text.
 * Comments, single quotes and text after the first value are refused too: some versions of
 * json-glib accept them, and they could hide brackets from this count. */
static gboolean check_brackets(const char *text, GError **error) {
  int depth = 0;
  gboolean begun = FALSE;
  for (const char *c = text; *c; c++) {
    if (g_ascii_isspace(*c))
      continue;
    gboolean fits =
        depth > 0 ? g_ascii_isalnum(*c) || strchr("\"{}[]:,+-.", *c) : *c == '{' && !begun;
    const char *last = *c == '"' ? end_of_string(c) : c;
    if (!fits || !last)
      return fail_at(text, c, error);
    begun = TRUE;
    depth += (*c == '{' || *c == '[') - (*c == '}' || *c == ']');
    if (depth > IB_MAX_DOCUMENT_NESTING)
      return ib_fail(error, IB_ERROR_LIMIT,
                     _("The document's brackets nest deeper than the limit of %d. Flatten it."),
                     IB_MAX_DOCUMENT_NESTING);
    c = last;
  }
  if (!begun)
    return ib_fail(error, IB_ERROR_DOCUMENT,
                   _("The document is empty. Give at least {\"version\": 1}."));
  return depth == 0 || ib_fail(error, IB_ERROR_DOCUMENT,
                               _("The document ends too soon. Close every bracket in it."));
}

/* Detects duplicate members, of which json-glib would silently keep the last. */
typedef struct {
  GHashTable *seen;
  GError *error;
} Members;

static void note_member(JsonParser *parser, JsonObject *object, const char *name, gpointer data) {
  Members *members = data;
  if (!members->error && !g_hash_table_add(members->seen, g_strdup_printf("%p %s", object, name)))
    ib_fail(&members->error, IB_ERROR_DOCUMENT,
            _("Line %u of the document gives “%s” a second time. Give it once."),
            json_parser_get_current_line(parser), name);
}

static JsonObject *load(const char *text, GError **error) {
  g_autoptr(JsonParser) parser = json_parser_new();
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Members members = {seen, NULL};
  g_signal_connect(parser, "object-member", G_CALLBACK(note_member), &members);

  g_autoptr(GError) cause = NULL;
  gboolean loaded = json_parser_load_from_data(parser, text, -1, &cause);
  if (members.error) {
    g_propagate_error(error, members.error);
    return NULL;
  }
  if (!loaded) {
    g_autofree char *message = g_utf8_make_valid(cause->message, -1);
    ib_fail(error, IB_ERROR_DOCUMENT,
            _("The document is not JSON (%s). Check the commas, colons and quotes there."),
            message);
    return NULL;
  }
  return json_node_dup_object(json_parser_get_root(parser));
}

JsonObject *ib_document_parse(const char *text, gsize size, GError **error) {
  if (size > IB_MAX_DOCUMENT_SIZE) {
    ib_fail(error, IB_ERROR_LIMIT,
            _("The document is larger than the limit of %d MiB. Give fewer pressure values or "
              "weights."),
            IB_MAX_DOCUMENT_SIZE >> 20);
    return NULL;
  }
  /* Parasites are often written with the zero that ends a C string. */
  if (size > 0 && text[size - 1] == '\0')
    size--;
  if (size > 0 && !g_utf8_validate_len(text, size, NULL)) {
    ib_fail(error, IB_ERROR_DOCUMENT, _("The document is not UTF-8 text. Save it as UTF-8."));
    return NULL;
  }
  g_autofree char *copy = g_strndup(size > 0 ? text : "", size);
  const char *json = g_str_has_prefix(copy, BYTE_ORDER_MARK) ? g_utf8_next_char(copy) : copy;
  return check_brackets(json, error) ? load(json, error) : NULL;
}

static void print_string(GString *text, const char *string) {
  g_string_append_c(text, '"');
  for (const char *c = string; *c; c++)
    if ((guchar)*c < ' ')
      g_string_append_printf(text, "\\u%04x", *c);
    else if (*c == '"' || *c == '\\')
      g_string_append_printf(text, "\\%c", *c);
    else
      g_string_append_c(text, *c);
  g_string_append_c(text, '"');
}

/* json-glib's own printer would turn 0.1 into 0.10000000000000001. */
static void print_double(GString *text, double number) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", number), NULL) != number)
    g_ascii_dtostr(digits, sizeof digits, number);
  g_string_append(text, digits);
}

/* The text after an opening bracket, between two values, and before the closing bracket. */
typedef struct {
  const char *first, *between, *last;
} Layout;

static const Layout document_layout = {"\n  ", ",\n  ", "\n"},
                    list_layout = {"\n    ", ",\n    ", "\n  "}, inline_layout = {"", ", ", ""};

static void print_value(GString *text, JsonNode *value, const Layout *layout);

static void print_object(GString *text, JsonObject *object, const Layout *layout) {
  g_autoptr(GList) names = json_object_get_members(object);
  g_string_append_c(text, '{');
  for (GList *name = names; name; name = name->next) {
    g_string_append(text, name == names ? layout->first : layout->between);
    print_string(text, name->data);
    g_string_append(text, ": ");
    print_value(text, json_object_get_member(object, name->data),
                layout == &document_layout ? &list_layout : &inline_layout);
  }
  g_string_append_printf(text, "%s}", names ? layout->last : "");
}

static void print_array(GString *text, JsonArray *array, const Layout *layout) {
  guint n = json_array_get_length(array);
  g_string_append_c(text, '[');
  for (guint i = 0; i < n; i++) {
    g_string_append(text, i == 0 ? layout->first : layout->between);
    print_value(text, json_array_get_element(array, i), &inline_layout);
  }
  g_string_append_printf(text, "%s]", n > 0 ? layout->last : "");
}

static void print_value(GString *text, JsonNode *value, const Layout *layout) {
  GType type = json_node_get_value_type(value);
  if (JSON_NODE_HOLDS_OBJECT(value))
    print_object(text, json_node_get_object(value), layout);
  else if (JSON_NODE_HOLDS_ARRAY(value))
    print_array(text, json_node_get_array(value), layout);
  else if (type == G_TYPE_STRING)
    print_string(text, json_node_get_string(value));
  else if (type == G_TYPE_INT64)
    g_string_append_printf(text, "%" G_GINT64_FORMAT, json_node_get_int(value));
  else if (type == G_TYPE_DOUBLE)
    print_double(text, json_node_get_double(value));
  else if (type == G_TYPE_BOOLEAN)
    g_string_append(text, json_node_get_boolean(value) ? "true" : "false");
  else
    g_string_append(text, "null");
}

char *ib_document_print(JsonObject *document) {
  GString *text = g_string_new(NULL);
  print_object(text, document, &document_layout);
  return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

char *ib_document_quote(JsonNode *value) {
  g_autoptr(GString) text = g_string_new(NULL);
  print_value(text, value, &inline_layout);
  g_autofree char *valid = g_utf8_make_valid(text->str, -1);
  if (g_utf8_strlen(valid, -1) <= QUOTE_LENGTH)
    return g_steal_pointer(&valid);
  *g_utf8_offset_to_pointer(valid, QUOTE_LENGTH) = '\0';
  return g_strconcat(valid, "…", NULL);
}

void ib_json_set_numbers(JsonObject *object, const char *name, const double *numbers, gsize n) {
  JsonArray *array = json_array_new();
  for (gsize i = 0; i < n; i++)
    json_array_add_double_element(array, numbers[i]);
  json_object_set_array_member(object, name, array);
}

JsonNode *ib_json_member(JsonNode *object, const char *name) {
  return object && JSON_NODE_HOLDS_OBJECT(object)
             ? json_object_get_member(json_node_get_object(object), name)
             : NULL;
}

const char *ib_json_text(JsonNode *node) {
  return node && json_node_get_value_type(node) == G_TYPE_STRING ? json_node_get_string(node)
                                                                 : NULL;
}

guint ib_json_length(JsonNode *list) {
  return list && JSON_NODE_HOLDS_ARRAY(list) ? json_array_get_length(json_node_get_array(list)) : 0;
}
