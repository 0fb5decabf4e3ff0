/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/frame-differ.h"

#include <string.h>

#include "core/export/lzw-optimizer.h"
#include "core/model/limits.h"

struct IbFrameDiffer {
  IbRect canvas;
  IbIndexer *indexer;
  IbLzwOptimizer *optimizer;
  gboolean repeats;

  /* Each covers the canvas. */
  IbIndex *shown;   /* what a player shows after the delta frames so far */
  IbIndex *pending; /* the frame whose delta has not yet been emitted */
  IbIndex *latest, *first;

  IbRect rect; /* outside it, `pending` is `shown` */
  int delay;
  guint n_deltas;
};

void ib_delta_frame_free(IbDeltaFrame *delta) {
  g_free(delta->indices);
  g_free(delta);
}

static IbIndex *new_clear(gsize n) {
  IbIndex *indices = g_new(IbIndex, n);
  for (gsize i = 0; i < n; i++)
    indices[i] = IB_CLEAR;
  return indices;
}

IbFrameDiffer *ib_frame_differ_new(IbRect canvas, const IbPalette *palette, gboolean dithers,
                                   gboolean repeats) {
  gsize area = ib_rect_area(canvas);
  IbFrameDiffer *differ = g_new(IbFrameDiffer, 1);
  *differ = (IbFrameDiffer){.canvas = canvas,
                            .indexer = ib_indexer_new(palette, dithers),
                            .optimizer = ib_lzw_optimizer_new(palette->n),
                            .repeats = repeats,
                            .shown = new_clear(area),
                            .latest = new_clear(area)};
  return differ;
}

void ib_frame_differ_free(IbFrameDiffer *differ) {
  ib_indexer_free(differ->indexer);
  ib_lzw_optimizer_free(differ->optimizer);
  g_free(differ->shown);
  g_free(differ->pending);
  g_free(differ->latest);
  g_free(differ->first);
  g_free(differ);
}

static void index_frame(IbFrameDiffer *differ, const IbFrameStream *stream) {
  IbRect area = stream->changed;
  for (int y = area.y; y < area.y + area.height; y++) {
    const guint8 *old = ib_pixels_at(stream->before, 0, y),
                 *new = ib_pixels_at(stream->frame, 0, y);
    IbIndex *indices = differ->latest + ib_rect_index(differ->canvas, 0, y);
    for (int x = area.x; x < area.x + area.width; x++)
      if (memcmp(old + 4 * x, new + 4 * x, 4) != 0)
        indices[x] = ib_indexer_look_up(differ->indexer, ib_rgb_of(new + 4 * x), x, y);
  }
}

static gboolean differs(IbIndex from, IbIndex to) {
  return from != to;
}

static gboolean vanishes(IbIndex from, IbIndex to) {
  return from != IB_CLEAR && to == IB_CLEAR;
}

/* The bounds of the pixels of `area` that pass the test. */
static inline IbRect bounds_where(gboolean (*test)(IbIndex, IbIndex), const IbIndex *from,
                                  const IbIndex *to, IbRect canvas, IbRect area) {
  IbRect bounds = {0};
  for (int y = area.y; y < area.y + area.height; y++) {
    const IbIndex *a = from + ib_rect_index(canvas, 0, y), *b = to + ib_rect_index(canvas, 0, y);
    int x = area.x, end = area.x + area.width;
    while (x < end && !test(a[x], b[x]))
      x++;
    while (x < end && !test(a[end - 1], b[end - 1]))
      end--;
    bounds = ib_rect_union(bounds, (IbRect){x, y, end - x, 1});
  }
  return bounds;
}

static IbIndex *crop(const IbIndex *indices, IbRect canvas, IbRect rect) {
  IbIndex *part = g_new(IbIndex, ib_rect_area(rect));
  for (int y = rect.y; y < rect.y + rect.height; y++)
    memcpy(part + ib_rect_index(rect, rect.x, y), indices + ib_rect_index(canvas, rect.x, y),
           rect.width * sizeof *part);
  return part;
}

/* A pixel can become transparent only if the delta frame before it is erased, so that one must
 * cover all that is about to vanish. */
static IbDeltaFrame *emit_pending(IbFrameDiffer *differ, IbRect vanishing) {
  IbRect rect = ib_rect_union(differ->rect, vanishing);
  if (ib_rect_is_empty(rect))
    rect = (IbRect){0, 0, 1, 1};
  IbDeltaFrame *delta = g_new(IbDeltaFrame, 1);
  *delta = (IbDeltaFrame){rect, crop(differ->pending, differ->canvas, rect), differ->delay,
                          .erases = !ib_rect_is_empty(vanishing)};
  g_autofree IbIndex *under = crop(differ->shown, differ->canvas, rect);
  ib_lzw_optimizer_choose(differ->optimizer, under, ib_rect_area(rect), delta->indices);

  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (gsize i = ib_rect_index(differ->canvas, rect.x, y), end = i + rect.width; i < end; i++)
      differ->shown[i] = delta->erases ? IB_CLEAR : differ->pending[i];
  differ->n_deltas++;
  return delta;
}

/* The first delta frame covers the canvas, since players differ on what lies under it. */
static void start(IbFrameDiffer *differ, int delay) {
  differ->first = crop(differ->latest, differ->canvas, differ->canvas);
  differ->pending = crop(differ->latest, differ->canvas, differ->canvas);
  differ->rect = differ->canvas;
  differ->delay = delay;
}

IbDeltaFrame *ib_frame_differ_add(IbFrameDiffer *differ, const IbFrameStream *stream) {
  IbRect canvas = differ->canvas;
  index_frame(differ, stream);
  if (!differ->pending) {
    start(differ, stream->delay);
    return NULL;
  }

  IbRect change = bounds_where(differs, differ->pending, differ->latest, canvas, stream->changed);
  gboolean would_be_alone = differ->n_deltas == 0 && stream->index + 1 == stream->length;
  if (ib_rect_is_empty(change) && differ->delay + stream->delay <= IB_MAX_DURATION &&
      !would_be_alone) {
    differ->delay += stream->delay;
    return NULL;
  }

  IbDeltaFrame *delta =
      emit_pending(differ, bounds_where(vanishes, differ->pending, differ->latest, canvas, change));
  for (int y = change.y; y < change.y + change.height; y++) {
    gsize first = ib_rect_index(canvas, change.x, y);
    memcpy(differ->pending + first, differ->latest + first, change.width * sizeof(IbIndex));
  }
  differ->rect = delta->erases ? bounds_where(differs, differ->shown, differ->pending, canvas,
                                              ib_rect_union(change, delta->rect))
                               : change;
  differ->delay = stream->delay;
  return delta;
}

IbDeltaFrame *ib_frame_differ_finish(IbFrameDiffer *differ) {
  IbRect looping = differ->repeats ? differ->canvas : (IbRect){0};
  return emit_pending(
      differ, bounds_where(vanishes, differ->pending, differ->first, differ->canvas, looping));
}
