/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/ink-copy.h"

#include <string.h>

/* What a stroke is matched by. */
typedef struct {
  IbStroke *stroke;
  IbPoint centre;
  guint nth, of; /* among the strokes of its part */
} Entry;

/* The key's strokes in the order of GIMP's stack, which a copy keeps. */
static GArray *list_entries(const IbKey *key) {
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  for (guint p = 0; p < key->paths->len; p++)
    for (guint i = 0; i < key->strokes->len; i++) {
      IbStroke *stroke = key->strokes->pdata[i];
      if (stroke->path == key->paths->pdata[p])
        g_array_append_vals(entries, &(Entry){stroke, ib_line_centroid(stroke->line), 0, 0}, 1);
    }
  Entry *all = (Entry *)entries->data;
  for (guint i = 0; i < entries->len; i++)
    for (guint j = 0; j < entries->len; j++) {
      all[i].of += all[j].stroke->part == all[i].stroke->part;
      all[i].nth += all[j].stroke->part == all[i].stroke->part && j < i;
    }
  return entries;
}

static gboolean is_unchanged(const Entry *a, const Entry *b) {
  const IbLine *first = a->stroke->line, *second = b->stroke->line;
  return first->n == second->n && first->closed == second->closed &&
         memcmp(first->points, second->points, first->n * sizeof(IbPoint)) == 0;
}

static guint count_anchors(const IbStroke *stroke) {
  return ((const IbCurve *)stroke->path->curves->pdata[stroke->index])->n;
}

/* Each term is at most 1. Moving anchors changes neither their number nor whether a stroke is
 * closed, and seldom takes it far. */
static double unlikeness(const Entry *a, const Entry *b) {
  double first = a->stroke->measure->length + 1, second = b->stroke->measure->length + 1;
  double distance = ib_distance(a->centre, b->centre);
  return distance / (distance + (first + second) / 4) + fabs(first - second) / (first + second) +
         (a->stroke->line->closed != b->stroke->line->closed) +
         (count_anchors(a->stroke) != count_anchors(b->stroke)) / 2.0;
}

/* How sure it is that `entry` was copied from `model`; 0 is not at all. */
static int kinship(const Entry *entry, const Entry *model) {
  const IbStyle *style = &model->stroke->style;
  int inked = ib_style_has_outline(style) || ib_style_has_fill(style);
  if (entry->stroke->part != model->stroke->part)
    return inked;
  gboolean same_place = entry->of == model->of && entry->nth == model->nth;
  return 2 + inked + 2 * same_place + 4 * is_unchanged(entry, model);
}

static const Entry *find_original(const Entry *entry, const GArray *models) {
  const Entry *best = &g_array_index(models, Entry, 0);
  int surest = kinship(entry, best);
  for (guint i = 1; i < models->len; i++) {
    const Entry *model = &g_array_index(models, Entry, i);
    int sure = kinship(entry, model);
    if (sure > surest || (sure == surest && unlikeness(entry, model) < unlikeness(entry, best))) {
      surest = sure;
      best = model;
    }
  }
  return best;
}

void ib_ink_copy_parts(IbKey *key, const IbKey *model) {
  g_autoptr(GArray) entries = list_entries(key);
  g_autoptr(GArray) models = list_entries(model);
  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index(entries, Entry, i);
    /* A kept path has its strokes from the back. */
    const IbStroke *original = entries->len == models->len ? model->strokes->pdata[i]
                                                           : find_original(entry, models)->stroke;
    if (entry->stroke->part == 0)
      entry->stroke->part = original->part;
  }
}

static void copy_style(IbStroke *stroke, const IbStroke *original) {
  stroke->style = original->style;
  g_clear_pointer(&stroke->pressure, g_array_unref);
  stroke->pressure = original->pressure ? g_array_copy(original->pressure) : NULL;
  if (original->line->closed && !stroke->line->closed && ib_style_has_outline(&stroke->style))
    stroke->style.fill = (IbColor){0};
}

static gboolean is_restacked(const GArray *entries) {
  for (guint i = 0; i < entries->len; i++)
    if (g_array_index(entries, Entry, i).stroke->rank != i)
      return TRUE;
  return FALSE;
}

static int compare_ranks(gconstpointer a, gconstpointer b) {
  return (int)(*(IbStroke *const *)a)->rank - (int)(*(IbStroke *const *)b)->rank;
}

gboolean ib_ink_copy_styles(IbKey *key, const IbKey *model) {
  g_autoptr(GArray) entries = list_entries(key);
  g_autoptr(GArray) models = list_entries(model);
  gboolean same = entries->len == models->len, restack = is_restacked(models);
  guint path_rank = 0;
  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index(entries, Entry, i),
                *original = find_original(entry, models);
    copy_style(entry->stroke, original->stroke);
    same &= is_unchanged(entry, original);
    if (restack && entry->stroke->index == 0)
      path_rank = original->stroke->rank;
    entry->stroke->rank = path_rank;
    key->strokes->pdata[i] = entry->stroke;
  }

  /* The sort is stable, so a path's strokes stay together and in order. */
  g_ptr_array_sort(key->strokes, compare_ranks);
  for (guint i = 0; i < key->strokes->len; i++)
    ((IbStroke *)key->strokes->pdata[i])->rank = i;
  return same;
}
