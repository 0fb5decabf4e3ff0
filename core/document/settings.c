/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/settings.h"

#include <string.h>

#include "core/document/check.h"
#include "core/document/color.h"
#include "core/document/schema.h"
#include "core/document/text.h"

#define MEMBER "editor"

/* A colour is stored as sRGB numbers, which may lie outside 0 to 1. Hexadecimal digits would clip
 * the colours of an image with a wide gamut, and round those of a 16-bit one. */
#define CHANNELS 4
#define CHANNEL_STEPS 1e6

/* This is far beyond any real colour, and small enough to stay finite in linear light. */
#define MAX_CHANNEL 1000

static JsonObject *find_members(JsonObject *document) {
  return json_object_has_member(document, MEMBER) ? json_object_get_object_member(document, MEMBER)
                                                  : NULL;
}

static gboolean is_number(JsonNode *value) {
  GType type = json_node_get_value_type(value);
  return type == G_TYPE_INT64 || type == G_TYPE_DOUBLE;
}

static void read_color(JsonNode *value, const Babl *format, IbColor *color) {
  JsonArray *channels = JSON_NODE_HOLDS_ARRAY(value) ? json_node_get_array(value) : NULL;
  if (!channels || json_array_get_length(channels) != CHANNELS)
    return;
  float rgba[CHANNELS];
  for (guint i = 0; i < CHANNELS; i++) {
    JsonNode *channel = json_array_get_element(channels, i);
    if (!is_number(channel) || !(fabs(json_node_get_double(channel)) <= MAX_CHANNEL))
      return;
    rgba[i] = (float)json_node_get_double(channel);
  }
  rgba[3] = ib_clamp01(rgba[3]);
  *color = ib_color_from_srgb(rgba, format);
}

static void read_value(const IbSetting *setting, JsonNode *value, const Babl *format,
                       gpointer field) {
  if (setting->kind == IB_SETTING_COLOR)
    read_color(value, format, field);
  if (!JSON_NODE_HOLDS_VALUE(value))
    return;
  double number = CLAMP(json_node_get_double(value), setting->least, setting->most);
  if (setting->kind == IB_SETTING_CHOICE)
    *(int *)field = MAX(ib_word_find(setting->choices, json_node_get_string(value)), 0);
  else if (setting->kind == IB_SETTING_BOOLEAN)
    *(gboolean *)field = json_node_get_boolean(value);
  else if (setting->kind == IB_SETTING_INT && is_number(value))
    *(int *)field = (int)number;
  else if (setting->kind == IB_SETTING_DOUBLE && is_number(value))
    *(double *)field = number;
}

/* Returns whether the document holds any setting. */
static gboolean read_settings(JsonObject *document, const Babl *format, IbSettings *settings) {
  JsonObject *members = document ? find_members(document) : NULL;
  gboolean holds_any = FALSE;
  *settings = ib_settings_default();
  for (const IbSetting *setting = ib_settings_table; members && setting->name; setting++) {
    JsonNode *value = setting->is_per_run ? NULL : json_object_get_member(members, setting->name);
    if (value)
      read_value(setting, value, format, G_STRUCT_MEMBER_P(settings, setting->offset));
    holds_any |= value != NULL;
  }
  /* The choice of selected layers is not restored, since the selection will have changed. */
  if (settings->keys == IB_KEYS_SELECTED)
    settings->keys = IB_KEYS_AUTO;
  return holds_any;
}

static IbSettings get_settings(JsonObject *document, const Babl *format) {
  IbSettings settings;
  read_settings(document, format, &settings);
  return settings;
}

static JsonArray *list_channels(const IbColor *color, const Babl *format) {
  float rgba[CHANNELS];
  babl_process(babl_fish(ib_color_format(format), babl_format("R'G'B'A float")), color, rgba, 1);
  JsonArray *channels = json_array_new();
  for (guint i = 0; i < CHANNELS; i++)
    json_array_add_double_element(channels,
                                  (double)llround(rgba[i] * CHANNEL_STEPS) / CHANNEL_STEPS);
  return channels;
}

static void write_value(const IbSetting *setting, gconstpointer field, const Babl *format,
                        JsonObject *members) {
  const char *name = setting->name;
  switch (setting->kind) {
  case IB_SETTING_INT:
    json_object_set_int_member(members, name, *(const int *)field);
    break;
  case IB_SETTING_DOUBLE:
    json_object_set_double_member(members, name, *(const double *)field);
    break;
  case IB_SETTING_BOOLEAN:
    json_object_set_boolean_member(members, name, *(const gboolean *)field);
    break;
  case IB_SETTING_CHOICE:
    json_object_set_string_member(members, name, setting->choices[*(const int *)field].name);
    break;
  case IB_SETTING_COLOR:
    json_object_set_array_member(members, name, list_channels(field, format));
    break;
  }
}

void ib_document_set_settings(JsonObject *document, const IbSettings *settings,
                              const Babl *format) {
  IbSettings present = get_settings(document, format);
  if (!find_members(document))
    json_object_set_object_member(document, MEMBER, json_object_new());
  JsonObject *members = find_members(document);
  /* A member that has not changed is left alone, as it may hold a later release's value. */
  for (const IbSetting *setting = ib_settings_table; setting->name; setting++)
    if ((setting->is_always_stored && !json_object_has_member(members, setting->name)) ||
        (!setting->is_per_run && !ib_setting_is_equal(setting, settings, &present)))
      write_value(setting, G_STRUCT_MEMBER_P(settings, setting->offset), format, members);
}

/* NULL if the document is damaged or newer. */
static JsonObject *parse_stored(GBytes *stored) {
  if (!stored) {
    JsonObject *empty = json_object_new();
    json_object_set_int_member(empty, "version", IB_DOCUMENT_VERSION);
    return empty;
  }
  g_autoptr(GHashTable) later = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(JsonObject) document =
      ib_document_parse(g_bytes_get_data(stored, NULL), g_bytes_get_size(stored), NULL);
  return document && ib_document_check_stored(document, later, NULL) ? g_steal_pointer(&document)
                                                                     : NULL;
}

gboolean ib_stored_is_readable(GBytes *stored) {
  g_autoptr(JsonObject) document = parse_stored(stored);
  return document != NULL;
}

gboolean ib_stored_get_settings(GBytes *stored, const Babl *format, IbSettings *settings) {
  g_autoptr(JsonObject) document = parse_stored(stored);
  return read_settings(document, format, settings);
}

GBytes *ib_stored_change_settings(GBytes *stored, const IbSettingsChange *change,
                                  const Babl *format) {
  g_autoptr(JsonObject) document = parse_stored(stored);
  if (!document)
    return NULL;
  IbSettings settings = get_settings(document, format);
  if (!ib_settings_apply(&settings, change))
    return NULL;
  ib_document_set_settings(document, &settings, format);
  char *text = ib_document_print(document);
  g_autoptr(GBytes) changed = g_bytes_new_take(text, strlen(text));
  g_autoptr(JsonObject) again = parse_stored(changed);
  return again ? g_steal_pointer(&changed) : NULL;
}

static char *print_without_settings(GBytes *stored) {
  g_autoptr(JsonObject) document = parse_stored(stored);
  if (!document)
    return NULL;
  JsonObject *members = find_members(document);
  for (const IbSetting *setting = ib_settings_table; members && setting->name; setting++)
    if (!setting->is_per_run)
      json_object_remove_member(members, setting->name);
  if (members && json_object_get_size(members) == 0)
    json_object_remove_member(document, MEMBER);
  return ib_document_print(document);
}

gboolean ib_stored_equal_but_for_settings(GBytes *a, GBytes *b) {
  if (a && b ? g_bytes_equal(a, b) : a == b)
    return TRUE;
  g_autofree char *one = print_without_settings(a), *other = print_without_settings(b);
  return one && other && g_str_equal(one, other);
}
