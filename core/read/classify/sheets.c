/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/sheets.h"

#include "core/read/classify/appearance.h"

/* The least share of the canvas's area that a sheet's layers fill. Below it no grid is sought, as
 * that takes time. */
#define MIN_FILLED 0.1

/* Where sprites are packed with no grid: the least shares that they fill, and their bounds do. */
#define PACKED_FILLED 0.25
#define PACKED_SPANNED 0.7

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

/* Where the tracks' layers lie. One that lies on an earlier one is a part of that cell. */
typedef struct {
  guint cells;
  gsize area;          /* of the cells together */
  IbRect bounds;       /* of those */
  int width, height;   /* the greatest of any layer */
  gboolean is_redrawn; /* some track is more than one drawing moved */
} Spread;

static Spread find_spread(const GPtrArray *tracks) {
  Spread spread = {0};
  g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(IbRect));
  for (guint t = 0; t < tracks->len; t++) {
    const GPtrArray *track = tracks->pdata[t];
    for (guint k = 0; k < track->len; k++) {
      IbRect own = pixels_at(track, k)->rect;
      spread.width = MAX(spread.width, own.width);
      spread.height = MAX(spread.height, own.height);
      gboolean is_part = FALSE;
      for (guint c = 0; !is_part && c < cells->len; c++)
        is_part = ib_rect_area(ib_rect_intersect(own, g_array_index(cells, IbRect, c))) >=
                  IB_SAME_PLACE * ib_rect_area(own);
      if (is_part)
        continue;
      g_array_append_val(cells, own);
      spread.bounds = ib_rect_union(spread.bounds, own);
      spread.area += ib_rect_area(own);
      spread.is_redrawn |= k > 0 && !ib_pixels_are_moved(pixels_at(track, 0), pixels_at(track, k));
    }
  }
  spread.cells = cells->len;
  return spread;
}

/* Whether half or more of the layers lie on the one before them in their track, or under it, as the
 * keys of one thing do and cells never. */
static gboolean are_stacked(const GPtrArray *tracks) {
  guint steps = 0, stacked = 0;
  for (guint t = 0; t < tracks->len; t++)
    for (guint k = 1; k < ((const GPtrArray *)tracks->pdata[t])->len; k++, steps++) {
      IbRect a = pixels_at(tracks->pdata[t], k - 1)->rect, b = pixels_at(tracks->pdata[t], k)->rect;
      stacked += ib_rect_area(ib_rect_intersect(a, b)) >=
                 IB_SAME_PLACE * MIN(ib_rect_area(a), ib_rect_area(b));
    }
  return 2 * stacked >= steps;
}

static gboolean is_packed(const Spread *spread, IbRect canvas) {
  return spread->is_redrawn && spread->cells >= 3 && spread->area <= ib_rect_area(spread->bounds) &&
         spread->area >= PACKED_FILLED * ib_rect_area(canvas) &&
         ib_rect_area(spread->bounds) >= PACKED_SPANNED * ib_rect_area(canvas);
}

IbSheetOdds ib_sheet_odds(const IbClassification *classes, const GPtrArray *tracks) {
  Spread spread = find_spread(tracks);
  IbRect canvas = classes->snapshot->canvas;
  if (spread.cells < 2 || are_stacked(tracks))
    return IB_SHEET_UNLIKELY;

  gboolean has_backdrop = FALSE;
  gsize filled = 0;
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (!layer->layer->visible || !ib_classified_is_painted(layer))
      continue;
    has_backdrop |= layer->is_backdrop;
    filled += layer->is_backdrop ? 0 : ib_rect_area(layer->layer->picture.pixels->rect);
  }
  IbSheetLayout layout = filled >= MIN_FILLED * ib_rect_area(canvas)
                             ? ib_snapshot_sheet_layout(classes->snapshot)
                             : (IbSheetLayout){0};
  if (layout.sprites == 0)
    return is_packed(&spread, canvas) ? IB_SHEET_POSSIBLE : IB_SHEET_UNLIKELY;

  /* A layer that holds several cells is a row or a column, and does not travel even if it is a
   * copy. Copies of one sprite on a backdrop are the usual way to move a thing. */
  gboolean travels =
      !spread.is_redrawn && spread.width <= layout.width && spread.height <= layout.height;
  if (travels && has_backdrop)
    return IB_SHEET_UNLIKELY;
  return travels || has_backdrop || layout.sprites < MIN_LIKELY_SPRITES ? IB_SHEET_POSSIBLE
                                                                        : IB_SHEET_LIKELY;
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
