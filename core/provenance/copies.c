/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/provenance/copies.h"

#include <string.h>

#define DIGITS 16

static gboolean shows(const IbLayer *child) {
  return child->visible && child->picture.pixels;
}

static IbDigest digest_layer(const IbLayer *layer) {
  IbDigest digest = ib_pixels_hash(layer->picture.pixels);
  for (guint i = 0; layer->children && i < layer->children->len; i++)
    if (shows(layer->children->pdata[i]))
      digest = ib_digest_word(
          digest, ib_pixels_hash(((IbLayer *)layer->children->pdata[i])->picture.pixels));
  return digest;
}

static char *format_line(IbDigest digest, const char *name) {
  return g_strdelimit(g_strdup_printf("%016" G_GINT64_MODIFIER "x %s", digest, name), "\n", ' ');
}

static GStrv split_record(const IbLayer *layer) {
  return g_strsplit(layer->item.copies ? layer->item.copies : "", "\n", -1);
}

static void add_line(GString *record, GStrv known, IbDigest digest, const char *name) {
  g_autofree char *line = format_line(digest, name);
  if (!g_strv_contains((const char *const *)known, line))
    g_string_append_printf(record, "%s%s", record->len > 0 ? "\n" : "", line);
}

char *ib_copies_add(const IbLayer *layer) {
  g_auto(GStrv) known = split_record(layer);
  GString *record = g_string_new(layer->item.copies);
  add_line(record, known, digest_layer(layer), "");
  for (guint i = 0; layer->children && i < layer->children->len; i++) {
    const IbLayer *child = layer->children->pdata[i];
    if (shows(child))
      add_line(record, known, ib_pixels_hash(child->picture.pixels), child->item.name);
  }
  return g_string_free(record, FALSE);
}

gboolean ib_copies_have_layer(const IbLayer *original, const IbLayer *copy) {
  if (!original->item.copies)
    return FALSE;
  g_auto(GStrv) lines = split_record(original);
  g_autofree char *line = format_line(digest_layer(copy), "");
  return g_strv_contains((const char *const *)lines, line);
}

char *ib_copies_find_child(const IbLayer *original, const IbPixels *pixels) {
  g_auto(GStrv) lines = split_record(original);
  g_autofree char *start = *lines ? format_line(ib_pixels_hash(pixels), "") : NULL;
  for (char **line = lines; *line; line++)
    if (g_str_has_prefix(*line, start) && (*line)[DIGITS + 1])
      return g_strdup(*line + DIGITS + 1);
  return NULL;
}

gboolean ib_copies_lack_child(const IbLayer *original, const IbItem *child) {
  g_auto(GStrv) lines = split_record(original);
  g_autofree char *own = format_line(0, child->name);
  for (char **line = lines; *line; line++)
    if (strlen(*line) > DIGITS && g_str_equal(*line + DIGITS, own + DIGITS))
      return FALSE;
  return *lines != NULL;
}
