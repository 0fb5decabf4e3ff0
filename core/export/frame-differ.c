/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/frame-differ.h"

#include <string.h>

#include "core/export/lzw-optimizer.h"
#include "core/model/limits.h"

struct IbFrameDiffer {
  IbRect canvas;
  IbIndexer *indexer;
  IbLzwOptimizer *packer;
  gboolean repeats;

  /* Each covers the canvas. */
  IbIndex *shown;   /* what a player has, once the cutouts so far are over */
  IbIndex *waiting; /* the frame whose cutout is not yet cut */
  IbIndex *latest, *first;

  IbRect rect; /* outside it, `waiting` is `shown` */
  int delay;
  guint cutouts;
};

void ib_delta_frame_free(IbDeltaFrame *cutout) {
  g_free(cutout->indices);
  g_free(cutout);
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
  IbFrameDiffer *cutter = g_new(IbFrameDiffer, 1);
  *cutter = (IbFrameDiffer){.canvas = canvas,
                       .indexer = ib_indexer_new(palette, dithers),
                       .packer = ib_lzw_optimizer_new(palette->n),
                       .repeats = repeats,
                       .shown = new_clear(area),
                       .latest = new_clear(area)};
  return cutter;
}

void ib_frame_differ_free(IbFrameDiffer *cutter) {
  ib_indexer_free(cutter->indexer);
  ib_lzw_optimizer_free(cutter->packer);
  g_free(cutter->shown);
  g_free(cutter->waiting);
  g_free(cutter->latest);
  g_free(cutter->first);
  g_free(cutter);
}

static void index_frame(IbFrameDiffer *cutter, const IbFrameStream *stream) {
  IbRect area = stream->changed;
  for (int y = area.y; y < area.y + area.height; y++) {
    const guint8 *old = ib_pixels_at(stream->before, 0, y),
                 *new = ib_pixels_at(stream->frame, 0, y);
    IbIndex *indices = cutter->latest + ib_rect_index(cutter->canvas, 0, y);
    for (int x = area.x; x < area.x + area.width; x++)
      if (memcmp(old + 4 * x, new + 4 * x, 4) != 0)
        indices[x] = ib_indexer_look_up(cutter->indexer, ib_rgb_of(new + 4 * x), x, y);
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

/* A pixel can become transparent only by the cutout before it being erased, so that cutout must
 * cover all that is about to vanish. */
static IbDeltaFrame *cut_waiting(IbFrameDiffer *cutter, IbRect vanishing) {
  IbRect rect = ib_rect_union(cutter->rect, vanishing);
  if (ib_rect_is_empty(rect))
    rect = (IbRect){0, 0, 1, 1};
  IbDeltaFrame *cutout = g_new(IbDeltaFrame, 1);
  *cutout = (IbDeltaFrame){rect, crop(cutter->waiting, cutter->canvas, rect), cutter->delay,
                       .erases = !ib_rect_is_empty(vanishing)};
  g_autofree IbIndex *under = crop(cutter->shown, cutter->canvas, rect);
  ib_lzw_optimizer_choose(cutter->packer, under, ib_rect_area(rect), cutout->indices);

  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (gsize i = ib_rect_index(cutter->canvas, rect.x, y), end = i + rect.width; i < end; i++)
      cutter->shown[i] = cutout->erases ? IB_CLEAR : cutter->waiting[i];
  cutter->cutouts++;
  return cutout;
}

/* The first cutout covers the canvas, since players differ on what lies under it. */
static void start(IbFrameDiffer *cutter, int delay) {
  cutter->first = crop(cutter->latest, cutter->canvas, cutter->canvas);
  cutter->waiting = crop(cutter->latest, cutter->canvas, cutter->canvas);
  cutter->rect = cutter->canvas;
  cutter->delay = delay;
}

IbDeltaFrame *ib_frame_differ_add(IbFrameDiffer *cutter, const IbFrameStream *stream) {
  IbRect canvas = cutter->canvas;
  index_frame(cutter, stream);
  if (!cutter->waiting) {
    start(cutter, stream->delay);
    return NULL;
  }

  IbRect change = bounds_where(differs, cutter->waiting, cutter->latest, canvas, stream->changed);
  gboolean would_be_alone = cutter->cutouts == 0 && stream->index + 1 == stream->length;
  if (ib_rect_is_empty(change) && cutter->delay + stream->delay <= IB_MAX_DURATION &&
      !would_be_alone) {
    cutter->delay += stream->delay;
    return NULL;
  }

  IbDeltaFrame *cutout =
      cut_waiting(cutter, bounds_where(vanishes, cutter->waiting, cutter->latest, canvas, change));
  for (int y = change.y; y < change.y + change.height; y++) {
    gsize first = ib_rect_index(canvas, change.x, y);
    memcpy(cutter->waiting + first, cutter->latest + first, change.width * sizeof(IbIndex));
  }
  cutter->rect = cutout->erases ? bounds_where(differs, cutter->shown, cutter->waiting, canvas,
                                               ib_rect_union(change, cutout->rect))
                                : change;
  cutter->delay = stream->delay;
  return cutout;
}

IbDeltaFrame *ib_frame_differ_finish(IbFrameDiffer *cutter) {
  IbRect looping = cutter->repeats ? cutter->canvas : (IbRect){0};
  return cut_waiting(
      cutter, bounds_where(vanishes, cutter->waiting, cutter->first, cutter->canvas, looping));
}
