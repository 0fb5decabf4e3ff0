/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/stroke-spans.h"

#include <glib/gi18n-lib.h>

/* A part's strokes in one key. */
typedef struct {
  guint key;
  GPtrArray *strokes;
} PartKey;

typedef struct {
  GQuark name;
  GArray *keys;
} Part;

static void free_span(gpointer data) {
  IbStrokeSpan *span = data;
  g_ptr_array_unref(span->strokes[0]);
  g_ptr_array_unref(span->strokes[1]);
  g_free(span);
}

static void free_part(gpointer data) {
  Part *part = data;
  for (guint i = 0; i < part->keys->len; i++)
    g_ptr_array_unref(g_array_index(part->keys, PartKey, i).strokes);
  g_array_unref(part->keys);
  g_free(part);
}

static void add_to_part(Part *part, guint key, IbStroke *stroke) {
  GArray *keys = part->keys;
  if (keys->len == 0 || g_array_index(keys, PartKey, keys->len - 1).key != key) {
    PartKey part_key = {key, g_ptr_array_new()};
    g_array_append_val(keys, part_key);
  }
  g_ptr_array_add(g_array_index(keys, PartKey, keys->len - 1).strokes, stroke);
}

static GPtrArray *list_parts(const IbTrackArt *art) {
  GPtrArray *parts = g_ptr_array_new_with_free_func(free_part);
  g_autoptr(GHashTable) by_name = g_hash_table_new(NULL, NULL);
  for (guint k = 0; k < art->keys->len; k++) {
    const GPtrArray *strokes = ib_art_key(art, k)->strokes;
    for (guint i = 0; i < strokes->len; i++) {
      IbStroke *stroke = strokes->pdata[i];
      Part *part = g_hash_table_lookup(by_name, GUINT_TO_POINTER(stroke->part));
      if (!part) {
        part = g_new(Part, 1);
        *part = (Part){stroke->part, g_array_new(FALSE, FALSE, sizeof(PartKey))};
        g_ptr_array_add(parts, part);
        g_hash_table_insert(by_name, GUINT_TO_POINTER(stroke->part), part);
      }
      add_to_part(part, k, stroke);
    }
  }
  return parts;
}

/* `from` or `to` is NULL where the part has no strokes. */
static void add_to_span(GPtrArray *spans, guint first, guint last, const PartKey *from,
                        const PartKey *to) {
  IbStrokeSpan *span = NULL;
  for (guint i = 0; !span && i < spans->len; i++) {
    IbStrokeSpan *other = spans->pdata[i];
    if (other->keys.first == first && other->keys.last == last)
      span = other;
  }
  if (!span) {
    span = g_new(IbStrokeSpan, 1);
    *span = (IbStrokeSpan){{first, last}, {g_ptr_array_new(), g_ptr_array_new()}};
    g_ptr_array_add(spans, span);
  }
  if (from)
    g_ptr_array_extend(span->strokes[0], from->strokes, NULL, NULL);
  if (to)
    g_ptr_array_extend(span->strokes[1], to->strokes, NULL, NULL);
}

static void add_ending(GPtrArray *spans, const IbTrackArt *art, const Part *part,
                       const PartKey *first, const PartKey *last) {
  guint end = ib_art_gaps(art), next = ib_art_key_after(art, last->key);
  gboolean held = ib_art_holds_part(art, part->name);
  gboolean wraps = art->settings.loop == IB_LOOP_CYCLE && first->key == 0;

  if (last->key == end) {
    if (first == last && part->name != 0)
      add_to_span(spans, end, end, last, last);
  } else if (wraps && (next == end || held)) {
    add_to_span(spans, last->key, end, last, first);
  } else if (held) {
    add_to_span(spans, last->key, end, last, last);
  } else if (part->name == 0) {
    add_to_span(spans, last->key, next, last, NULL);
  } else {
    add_to_span(spans, last->key, last->key, last, last);
  }
}

/* Named parts appear and vanish at their keys. Unnamed strokes grow in and shrink away. */
static void add_part(GPtrArray *spans, const IbTrackArt *art, const Part *part) {
  const PartKey *first = (PartKey *)part->keys->data, *last = first + part->keys->len - 1;
  guint end = ib_art_gaps(art);
  gboolean ends_early =
      art->settings.loop == IB_LOOP_CYCLE && ib_art_key_after(art, last->key) < end;
  if (part->name == 0 && first->key > 0)
    add_to_span(spans, ib_art_key_before(art, first->key), first->key, NULL, first);
  else if (part->name == 0 && ends_early && !ib_art_holds_part(art, 0))
    add_to_span(spans, ib_art_key_before(art, end), end, NULL, first);

  for (const PartKey *part_key = first; part_key < last; part_key++)
    add_to_span(spans, part_key->key, part_key[1].key, part_key, part_key + 1);
  add_ending(spans, art, part, first, last);
}

static void warn_if_in_one_key(const IbTrackArt *art, const Part *part, IbWarnings *warnings) {
  if (part->name == 0 || part->keys->len > 1 || art->keys->len == 1 ||
      ib_art_holds_part(art, part->name))
    return;
  const IbStroke *stroke = g_array_index(part->keys, PartKey, 0).strokes->pdata[0];
  ib_warn(warnings,
          _("The path “%s” shows on one frame only, as no other key has a part called “%s”. To "
            "animate it, give another key a path with that name after the colon."),
          stroke->path->item.name, g_quark_to_string(part->name));
}

GPtrArray *ib_stroke_spans_find(const IbTrackArt *art, IbWarnings *warnings) {
  GPtrArray *spans = g_ptr_array_new_with_free_func(free_span);
  g_autoptr(GPtrArray) parts = list_parts(art);
  for (guint i = 0; i < parts->len; i++) {
    add_part(spans, art, parts->pdata[i]);
    warn_if_in_one_key(art, parts->pdata[i], warnings);
  }
  return spans;
}
