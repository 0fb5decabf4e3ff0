/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/sheets.h"

#include "core/read/classify/appearance.h"

/* The least share of the canvas's area that a sheet's layers fill. Below it no grid is sought, as
 * that takes time. */
#define MIN_FILLED 0.1

/* Fewer sprites in a row than this are as likely the keys of a jump. */
#define MIN_LIKELY_SPRITES 4

/* Layers are in line if their middles differ by less than this share of their size. */
#define IN_LINE 0.25

IbSheetLayout ib_snapshot_sheet_layout(const IbSnapshot *image) {
  g_autoptr(GArray) shown = g_array_new(FALSE, FALSE, sizeof(IbPicture));
  for (guint i = 0; i < image->layers->len; i++) {
    const IbLayer *layer = image->layers->pdata[i];
    IbPicture picture = layer->picture;
    picture.blend = shown->len == 0 ? IB_BLEND_NORMAL : picture.blend;
    if (layer->visible && picture.pixels && layer->item.origin == IB_ORIGIN_USER)
      g_array_append_val(shown, picture);
  }
  IbRect canvas = image->canvas;
  g_autoptr(IbPixels) whole = ib_pixels_new(canvas, image->format);
  g_autofree IbColor *scratch = g_new(IbColor, canvas.width);
  for (int y = canvas.y; y < canvas.y + canvas.height; y++) {
    g_autofree IbColor *row = g_new0(IbColor, canvas.width);
    ib_pictures_composite((IbPicture *)shown->data, shown->len,
                          (IbRect){canvas.x, y, canvas.width, 1}, scratch, row);
    ib_pixels_set(whole, canvas.x, y, canvas.width, row);
  }
  return ib_sheet_layout_of(whole, canvas);
}

static const IbPixels *pixels_at(const GPtrArray *layers, guint index) {
  return ((const IbClassifiedLayer *)layers->pdata[index])->layer->picture.pixels;
}

IbSpread ib_layers_spread(const IbClassification *classes, const GPtrArray *layers) {
  IbSpread spread = {0};
  guint stacked = 0;
  for (guint k = 0; k < layers->len; k++) {
    IbRect own = ib_layer_art_bounds(classes, layers->pdata[k]);
    gboolean is_stacked = FALSE;
    for (guint i = 0; !is_stacked && i < k; i++) {
      IbRect other = ib_layer_art_bounds(classes, layers->pdata[i]);
      is_stacked = ib_rect_area(ib_rect_intersect(own, other)) >=
                   IB_SAME_PLACE * MIN(ib_rect_area(own), ib_rect_area(other));
    }
    stacked += is_stacked;
    spread.bounds = ib_rect_union(spread.bounds, own);
    spread.area += is_stacked ? 0 : ib_rect_area(own);
  }
  spread.is_stacked = 2 * stacked >= layers->len - 1;
  return spread;
}

/* Whether the layers are one sprite, moved. A layer that holds several cells is a row or a column,
 * and does not travel even if it is a copy. */
static gboolean travels(const GPtrArray *layers, IbSheetLayout layout) {
  const IbPixels *first = pixels_at(layers, 0);
  for (guint k = 1; k < layers->len; k++)
    if (!ib_pixels_are_moved(first, pixels_at(layers, k)))
      return FALSE;
  return first->rect.width <= layout.width && first->rect.height <= layout.height;
}

/* Whether the layers that show have no backdrop, and fill enough of the canvas to be a sheet. */
static gboolean is_bare_and_full(const IbClassification *classes) {
  gsize filled = 0;
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (!layer->layer->visible || !ib_classified_is_painted(layer))
      continue;
    if (layer->is_backdrop)
      return FALSE;
    filled += ib_rect_area(layer->layer->picture.pixels->rect);
  }
  return filled >= MIN_FILLED * ib_rect_area(classes->snapshot->canvas);
}

gboolean ib_layers_are_sheet(const IbClassification *classes, const GPtrArray *layers) {
  if (!is_bare_and_full(classes) || ib_layers_spread(classes, layers).is_stacked)
    return FALSE;
  IbSheetLayout layout = ib_snapshot_sheet_layout(classes->snapshot);
  return layout.sprites >= MIN_LIKELY_SPRITES && !travels(layers, layout);
}

typedef enum {
  SAME_COLUMN = 1 << 0,
  SAME_ROW = 1 << 1,
} Lines;

static Lines lines_shared(IbRect a, IbRect b) {
  double across = a.x - b.x + (a.width - b.width) / 2.0,
         down = a.y - b.y + (a.height - b.height) / 2.0;
  return (fabs(across) < IN_LINE * a.width ? SAME_COLUMN : 0) |
         (fabs(down) < IN_LINE * a.height ? SAME_ROW : 0);
}

gboolean ib_layers_are_level(const IbClassifiedLayer *a, const IbClassifiedLayer *b) {
  return (lines_shared(a->layer->picture.pixels->rect, b->layer->picture.pixels->rect) &
          SAME_ROW) != 0;
}

gboolean ib_layers_lie_in_rows(const GPtrArray *layers) {
  gboolean jumps_back = FALSE;
  for (guint i = 0; i < layers->len; i++) {
    Lines all = 0;
    for (guint j = 0; j < layers->len; j++) {
      Lines shared =
          i == j ? 0 : lines_shared(pixels_at(layers, i)->rect, pixels_at(layers, j)->rect);
      if (shared == (SAME_COLUMN | SAME_ROW))
        return FALSE;
      all |= shared;
      jumps_back |= j == i + 1 && !shared;
    }
    if (all != (SAME_COLUMN | SAME_ROW))
      return FALSE;
  }
  return jumps_back;
}

gboolean ib_layers_lie_in_strip(const GPtrArray *layers, IbRect canvas) {
  int side = MIN(canvas.width, canvas.height);
  gboolean is_row = canvas.width > canvas.height;
  for (guint i = 0; i < layers->len; i++) {
    IbRect cell = {canvas.x + (is_row ? (int)i * side : 0), canvas.y + (is_row ? 0 : (int)i * side),
                   side, side};
    if (!ib_rect_covers(cell, pixels_at(layers, i)->rect))
      return FALSE;
  }
  return layers->len > 2;
}
