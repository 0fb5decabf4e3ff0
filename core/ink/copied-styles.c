/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/ink/copied-styles.h"

#include "core/ink/originals.h"

void ib_ink_copy_parts(IbKeyArt *key, const IbKeyArt *model) {
  g_autoptr(GPtrArray) strokes = ib_key_art_stacked_strokes(key);
  g_autoptr(GPtrArray) models = ib_key_art_stacked_strokes(model);
  /* A path that we kept from an in-between lists its strokes from the back, so if the counts agree
   * they pair in that order. */
  g_autoptr(GPtrArray) originals = strokes->len == models->len ? g_ptr_array_ref(model->strokes)
                                                               : ib_find_originals(strokes, models);
  for (guint i = 0; i < strokes->len; i++) {
    IbStroke *stroke = strokes->pdata[i];
    if (stroke->part == 0)
      stroke->part = ((const IbStroke *)originals->pdata[i])->part;
  }
}

static void copy_style(IbStroke *stroke, const IbStroke *original) {
  stroke->style = original->style;
  g_clear_pointer(&stroke->pressure, g_array_unref);
  stroke->pressure = original->pressure ? g_array_copy(original->pressure) : NULL;
  if (original->line->closed && !stroke->line->closed && ib_style_has_outline(&stroke->style))
    stroke->style.fill = (IbColor){0};
}

static gboolean is_restacked(const GPtrArray *strokes) {
  for (guint i = 0; i < strokes->len; i++)
    if (((const IbStroke *)strokes->pdata[i])->rank != i)
      return TRUE;
  return FALSE;
}

static int compare_ranks(gconstpointer a, gconstpointer b) {
  return (int)(*(IbStroke *const *)a)->rank - (int)(*(IbStroke *const *)b)->rank;
}

gboolean ib_ink_copy_styles(IbKeyArt *key, const IbKeyArt *model) {
  g_autoptr(GPtrArray) strokes = ib_key_art_stacked_strokes(key);
  g_autoptr(GPtrArray) models = ib_key_art_stacked_strokes(model);
  g_autoptr(GPtrArray) originals = ib_find_originals(strokes, models);
  gboolean same = strokes->len == models->len, restack = is_restacked(models);
  guint path_rank = 0;
  for (guint i = 0; i < strokes->len; i++) {
    IbStroke *stroke = strokes->pdata[i];
    const IbStroke *original = originals->pdata[i];
    copy_style(stroke, original);
    same &= ib_line_equal(stroke->line, original->line);
    if (restack && stroke->index == 0)
      path_rank = original->rank;
    stroke->rank = path_rank;
    key->strokes->pdata[i] = stroke;
  }

  /* The sort is stable, so a path's strokes stay together and in order. */
  g_ptr_array_sort(key->strokes, compare_ranks);
  for (guint i = 0; i < key->strokes->len; i++)
    ((IbStroke *)key->strokes->pdata[i])->rank = i;
  return same;
}
