/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/palette-builder.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/export/translucency.h"
#include "core/model/limits.h"

/* The histogram tells about 130,000 colours apart. */
#define HISTOGRAM_BITS 18

G_STATIC_ASSERT(IB_MAX_FRAMES <= G_MAXUINT16);

struct IbPaletteBuilder {
  IbHistogram *histogram; /* each pixel, for as many frames as it shows */
  guint16 *since;         /* for each pixel, the frame at which it took its present colour */
  guint16 *weights;       /* for a row */
  gboolean has_clear;
  IbTranslucency translucency;
};

IbPaletteBuilder *ib_palette_builder_new(IbRect canvas) {
  IbPaletteBuilder *builder = g_new0(IbPaletteBuilder, 1);
  builder->histogram = ib_histogram_new(HISTOGRAM_BITS);
  builder->since = g_new0(guint16, ib_rect_area(canvas));
  builder->weights = g_new(guint16, canvas.width);
  return builder;
}

void ib_palette_builder_free(IbPaletteBuilder *builder) {
  ib_histogram_free(builder->histogram);
  g_free(builder->since);
  g_free(builder->weights);
  g_free(builder);
}

/* Adds to the histogram the pixels of a row of `frame` that are replaced at frame `now`. They are
 * those that differ in `next`, or all if that is NULL. */
static void count_replaced_pixels(IbPaletteBuilder *builder, const IbPixels *frame,
                                  const IbPixels *next, IbRect row, guint now) {
  const guint8 *old = ib_pixels_at(frame, row.x, row.y);
  const guint8 *new = next ? ib_pixels_at(next, row.x, row.y) : NULL;
  guint16 *since = builder->since + ib_rect_index(frame->rect, row.x, row.y);
  for (int i = 0; i < row.width; i++) {
    gboolean is_replaced = !new || memcmp(old + 4 * i, new + 4 * i, 4) != 0;
    builder->weights[i] = is_replaced ? now - since[i] : 0;
    builder->has_clear |= builder->weights[i] > 0 && ib_rgb_of(old + 4 * i) == IB_NO_RGB;
    since[i] += builder->weights[i];
  }
  ib_histogram_add_row(builder->histogram, frame, row.x, row.y, row.width, builder->weights);
}

void ib_palette_builder_add(IbPaletteBuilder *builder, const IbFrameStream *stream) {
  IbRect area = stream->changed, all = stream->frame->rect;
  for (int y = area.y; y < area.y + area.height; y++)
    count_replaced_pixels(builder, stream->before, stream->frame,
                          (IbRect){area.x, y, area.width, 1}, stream->index);
  for (int y = 0; stream->index + 1 == stream->length && y < all.height; y++)
    count_replaced_pixels(builder, stream->frame, NULL, (IbRect){0, y, all.width, 1},
                          stream->length);
  ib_translucency_add(&builder->translucency, stream);
}

IbPalette ib_palette_builder_finish(const IbPaletteBuilder *builder, int colors, gboolean pixel_art,
                                    IbWarnings *warnings) {
  ib_translucency_warn(&builder->translucency, warnings);
  g_autoptr(GArray) swatches = ib_histogram_swatches(builder->histogram);
  int room = colors - builder->has_clear;
  if ((int)swatches->len <= room)
    return ib_palette_choose(swatches, room, FALSE);

  /* Frames compress much better with a spare index to mark the pixels that do not change. */
  room = MIN(room, IB_PALETTE_SIZE - 1);
  if (pixel_art)
    ib_warn(warnings,
            _("The GIF has room for %d of the frames' colors, so the others will be replaced by "
              "similar ones. Raise the Colors setting if you can, or export as WebP or a sprite "
              "sheet."),
            room);
  return ib_palette_choose(swatches, room, !pixel_art);
}
