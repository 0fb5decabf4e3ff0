/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/check.h"

#include <glib/gi18n-lib.h>

#include "core/document/check-tracks.h"
#include "core/document/color.h"
#include "core/document/schema.h"
#include "core/document/text.h"
#include "core/geom/dashes.h"
#include "core/model/report.h"

typedef struct {
  gboolean stored;
  GHashTable *later;
  GError **error;
} Check;

/* A member of `parent`, or an index into it if `name` is NULL. A NULL Location is the root. */
typedef struct Location {
  const struct Location *parent;
  const char *name;
  guint index;
} Location;

static char *format_location(const Location *location, gboolean with_indices) {
  if (!location)
    return g_strdup("");
  if (!location->parent)
    return g_strdup(location->name);
  g_autofree char *outer = format_location(location->parent, with_indices);
  if (location->name)
    return g_strconcat(outer, ".", location->name, NULL);
  return with_indices ? g_strdup_printf("%s[%u]", outer, location->index) : g_steal_pointer(&outer);
}

static char *list_words(const IbChoice *words) {
  GString *list = g_string_new(NULL);
  for (const IbChoice *word = words; word->name; word++)
    g_string_append_printf(list, "%s\"%s\"", word == words ? "" : ", ", word->name);
  return g_string_free(list, FALSE);
}

static char *list_members(const IbMember *members) {
  GString *list = g_string_new(NULL);
  for (const IbMember *member = members; member && member->name; member++)
    g_string_append_printf(list, "%s\"%s\"", member == members ? "" : ", ", member->name);
  return g_string_free(list, FALSE);
}

/* What a member takes whose value is made of numbers from `least` to `most`; NULL for any other. */
static char *describe_numbers(const IbMember *member) {
  char least[G_ASCII_DTOSTR_BUF_SIZE], most[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(least, sizeof least, "%.10g", member->least);
  g_ascii_formatd(most, sizeof most, "%.10g", member->most);
  switch (member->kind) {
  case IB_VALUE_NUMBER:
    return g_strdup_printf(_("Give a number from %s to %s, without quotes."), least, most);
  case IB_VALUE_WHOLE:
    if (member->least == member->most)
      return g_strdup_printf(_("Give the number %s."), least);
    if (member->most == G_MAXINT)
      return g_strdup(_("Give a whole number, counted from 0, without quotes."));
    return g_strdup_printf(_("Give a whole number from %s to %s, without quotes."), least, most);
  case IB_VALUE_NUMBERS:
    return g_strdup_printf(_("Give a list in [ ] of one or more numbers from %s to %s."), least,
                           most);
  case IB_VALUE_DASHES:
    return g_strdup_printf(
        _("Give a list in [ ] of up to %d pairs of numbers from %s to %s: a dash "
          "and a gap, in pixels. An empty list is a solid line."),
        IB_MAX_DASHES / 2, least, most);
  case IB_VALUE_POINT:
    return g_strdup_printf(_("Give a list in [ ] of x and y, each from %s to %s."), least, most);
  case IB_VALUE_SCALE:
    return g_strdup_printf(
        _("Give a factor from %s to %s, or a list in [ ] of one for x and one for y."), least,
        most);
  case IB_VALUE_CURVE:
    return g_strdup_printf(_("Give a list in [ ] of the four numbers of a CSS cubic-bezier: the "
                             "first and third from 0 "
                             "to 1, and the others from %s to %s."),
                           least, most);
  default:
    return NULL;
  }
}

/* The sentence that says what the member takes. */
static char *describe_expected(const IbMember *member) {
  g_autofree char *list = member->words ? list_words(member->words) : list_members(member->members);
  switch (member->kind) {
  case IB_VALUE_BOOLEAN:
    return g_strdup(_("Give true or false, without quotes."));
  case IB_VALUE_TRACK:
    return g_strdup(_("Give a track's name in double quotes, or null to let go."));
  case IB_VALUE_ITEMS:
    return g_strdup(_("Give a list in [ ] of one or more names, each in double quotes."));
  case IB_VALUE_OBJECT:
    return g_strdup_printf(_("Give an object in { } with %s."), list);
  case IB_VALUE_WORD:
    return g_strdup_printf(_("Give one of %s."), list);
  case IB_VALUE_COLOR:
    return g_strdup(_("Give a color like \"#ff8800\", \"rgba(255, 136, 0, 0.5)\" or \"none\"."));
  case IB_VALUE_TEXT:
  case IB_VALUE_ITEM:
    return g_strdup(_("Give a name, in double quotes."));
  case IB_VALUE_END:
    return g_strdup_printf(_("Give an object in { } with %s, or null for no partner."), list);
  case IB_VALUE_ENTRIES:
    return g_strdup_printf(_("Give a list in [ ] of objects in { }, whose members are among %s."),
                           list);
  case IB_VALUE_FREE:
    return g_strdup(_("Give an object in { }."));
  default:
    return describe_numbers(member);
  }
}

/* Sets the error for a wrong value, or for a missing one if `value` is NULL. Returns FALSE. */
static gboolean refuse(const Check *check, const Location *location, JsonNode *value,
                       const IbMember *member) {
  g_autofree char *where = format_location(location, TRUE), *advice = describe_expected(member);
  if (!value)
    return ib_fail(check->error, IB_ERROR_DOCUMENT, _("In the document, “%s” is missing. %s"),
                   where, advice);
  g_autofree char *quoted = ib_document_quote(value);
  return ib_fail(check->error, IB_ERROR_DOCUMENT, _("In the document, “%s” is %s. %s"), where,
                 quoted, advice);
}

static gboolean is_number(JsonNode *value) {
  GType type = json_node_get_value_type(value);
  return type == G_TYPE_INT64 || type == G_TYPE_DOUBLE;
}

static gboolean is_in_range(JsonNode *value, const IbMember *member) {
  double number = is_number(value) ? json_node_get_double(value) : NAN;
  return number >= member->least && number <= member->most &&
         (member->kind != IB_VALUE_WHOLE || number == floor(number));
}

static gboolean check_object(const Check *check, const Location *location, JsonObject *object,
                             const IbMember *members);

static gboolean check_value(const Check *check, const Location *location, JsonNode *value,
                            const IbMember *member);

static gboolean check_element(const Check *check, const Location *location, JsonNode *value,
                              const IbMember *list) {
  if (list->kind == IB_VALUE_ITEMS)
    return check_value(check, location, value, &(IbMember){.kind = IB_VALUE_ITEM});
  if (list->kind == IB_VALUE_ENTRIES && JSON_NODE_HOLDS_OBJECT(value))
    return check_object(check, location, json_node_get_object(value), list->members);
  gboolean is_share = list->kind == IB_VALUE_CURVE && location->index % 2 == 0;
  return (list->kind != IB_VALUE_ENTRIES &&
          is_in_range(value, is_share ? &(IbMember){.most = 1} : list)) ||
         refuse(check, location, value, list);
}

static gboolean check_list(const Check *check, const Location *location, JsonArray *list,
                           const IbMember *member) {
  guint length = json_array_get_length(list);
  if (member->kind == IB_VALUE_ENTRIES && member->most > 0 && length > member->most) {
    g_autofree char *where = format_location(location, TRUE);
    return ib_fail(check->error, IB_ERROR_LIMIT,
                   _("In the document, “%s” has %u entries, and the limit is %d. Use fewer, or "
                     "split the scene into several images."),
                   where, length, (int)member->most);
  }
  for (guint i = 0; i < length; i++)
    if (!check_element(check, &(Location){location, .index = i}, json_array_get_element(list, i),
                       member))
      return FALSE;
  return TRUE;
}

static guint length_of(JsonNode *list) {
  return json_array_get_length(json_node_get_array(list));
}

/* Checks the value itself, and not the elements or members inside it. */
static gboolean is_of_kind(const Check *check, JsonNode *value, const IbMember *member) {
  const char *text =
      json_node_get_value_type(value) == G_TYPE_STRING ? json_node_get_string(value) : NULL;
  switch (member->kind) {
  case IB_VALUE_NUMBER:
  case IB_VALUE_WHOLE:
    return is_in_range(value, member);
  case IB_VALUE_NUMBERS:
  case IB_VALUE_ITEMS:
    return JSON_NODE_HOLDS_ARRAY(value) && length_of(value) > 0;
  case IB_VALUE_POINT:
    return JSON_NODE_HOLDS_ARRAY(value) && length_of(value) == 2;
  case IB_VALUE_SCALE:
    return JSON_NODE_HOLDS_ARRAY(value) ? length_of(value) == 2 : is_in_range(value, member);
  case IB_VALUE_CURVE:
    return JSON_NODE_HOLDS_ARRAY(value) && length_of(value) == 4;
  case IB_VALUE_BOOLEAN:
    return json_node_get_value_type(value) == G_TYPE_BOOLEAN;
  case IB_VALUE_TRACK:
    return JSON_NODE_HOLDS_NULL(value) || (text && g_utf8_validate(text, -1, NULL));
  case IB_VALUE_DASHES:
    return JSON_NODE_HOLDS_ARRAY(value) && length_of(value) % 2 == 0 &&
           length_of(value) <= IB_MAX_DASHES;
  case IB_VALUE_WORD:
    return ib_word_find(member->words, text) >= 0;
  case IB_VALUE_COLOR:
    return text && ib_color_parse(text, (float[4]){0});
  case IB_VALUE_TEXT:
  case IB_VALUE_ITEM:
    if (member->kind == IB_VALUE_ITEM && check->stored)
      break;
    return text && g_utf8_validate(text, -1, NULL);
  case IB_VALUE_END:
    return JSON_NODE_HOLDS_OBJECT(value) || JSON_NODE_HOLDS_NULL(value);
  case IB_VALUE_ENTRIES:
    return JSON_NODE_HOLDS_ARRAY(value);
  case IB_VALUE_OBJECT:
  case IB_VALUE_FREE:
    break;
  }
  return JSON_NODE_HOLDS_OBJECT(value);
}

static gboolean check_value(const Check *check, const Location *location, JsonNode *value,
                            const IbMember *member) {
  if (!is_of_kind(check, value, member))
    return refuse(check, location, value, member);
  if (JSON_NODE_HOLDS_ARRAY(value))
    return check_list(check, location, json_node_get_array(value), member);
  const IbMember *members = member->kind == IB_VALUE_ITEM ? ib_reference_members : member->members;
  if (JSON_NODE_HOLDS_OBJECT(value) && members)
    return check_object(check, location, json_node_get_object(value), members);
  return TRUE;
}

static gboolean check_unknown(const Check *check, const Location *location,
                              const IbMember *members) {
  g_autofree char *member = format_location(location, FALSE);
  if (check->stored)
    g_hash_table_add(check->later, g_strdup(member));
  if (g_hash_table_contains(check->later, member))
    return TRUE;
  g_autofree char *where = format_location(location, TRUE), *list = list_members(members);
  return ib_fail(check->error, IB_ERROR_DOCUMENT,
                 _("In the document, “%s” is unknown. Remove it, or use one of %s."), where, list);
}

static gboolean check_required(const Check *check, const Location *location, JsonObject *object,
                               const IbMember *member) {
  gboolean given = json_object_has_member(object, member->name);
  gboolean needed =
      member->need == IB_NEED_ALWAYS ||
      (member->need == IB_NEED_BY_NEXT && json_object_has_member(object, member[1].name));
  if (needed && !given)
    return refuse(check, &(Location){location, .name = member->name}, NULL, member);
  if (member->need != IB_NEED_EITHER || given != json_object_has_member(object, member[1].name))
    return TRUE;
  g_autofree char *where = format_location(location, TRUE);
  return ib_fail(check->error, IB_ERROR_DOCUMENT,
                 _("In the document, “%s” needs either \"%s\" or \"%s\". Give just one of them."),
                 where, member->name, member[1].name);
}

static gboolean check_object(const Check *check, const Location *location, JsonObject *object,
                             const IbMember *members) {
  g_autoptr(GList) names = json_object_get_members(object);
  for (GList *name = names; name; name = name->next) {
    const IbMember *member = ib_member_find(members, name->data);
    Location inner = {location, .name = name->data};
    if (member ? !check_value(check, &inner, json_object_get_member(object, name->data), member)
               : !check_unknown(check, &inner, members))
      return FALSE;
  }
  for (const IbMember *member = members; member->name; member++)
    if (!check_required(check, location, object, member))
      return FALSE;
  return TRUE;
}

gboolean ib_document_check_stored(JsonObject *document, GHashTable *later, GError **error) {
  return check_object(&(Check){TRUE, later, error}, NULL, document, ib_document_members) &&
         ib_document_check_tracks(document, error);
}

gboolean ib_document_check_named(JsonObject *document, GHashTable *later, GError **error) {
  if (ib_document_is_newer(document))
    return ib_fail(error, IB_ERROR_DOCUMENT,
                   _("The document's “version” is %g, and this release reads only version %d. "
                     "Install a later release of Inbetween."),
                   json_object_get_double_member(document, "version"), IB_DOCUMENT_VERSION);
  return check_object(&(Check){FALSE, later, error}, NULL, document, ib_document_members) &&
         ib_document_check_tracks(document, error);
}

gboolean ib_document_is_newer(JsonObject *document) {
  JsonNode *version = json_object_get_member(document, "version");
  return version && is_number(version) && json_node_get_double(version) > IB_DOCUMENT_VERSION;
}
