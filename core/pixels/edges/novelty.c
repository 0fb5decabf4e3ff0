/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/edges/novelty.h"

#include "core/pixels/edges/edge-patch.h"

/* The radius of a patch, as a share of the drawing's size, and at least in pixels. */
#define RADIUS 0.018f
#define MIN_RADIUS 3

/* Channels that differ by no more than this, of 255, are put down to resampling. */
#define RESAMPLING 20

/* The differences from the nearest patch at which an edge starts to be novel, and is fully so. */
#define FAMILIAR 0.012f
#define NOVEL 0.035f

/* The most edgels that are looked at in each key, and in a frame. */
#define KEY_EDGELS 4000
#define FRAME_EDGELS 2000

struct IbNovelty {
  float radius;
  GArray *patches; /* IbEdgePatch */
};

/* Blurring by a pixel makes a key as soft as a frame that was resampled from it. */
static IbRaster *blurred(const IbRaster *raster) {
  IbRaster *soft = ib_raster_new(raster->rect);
  IbRect rect = raster->rect;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      IbColor sum = {0};
      for (int k = 0; k < 4; k++)
        sum = ib_color_add(sum, ib_raster_sample(raster, ib_point(x + k % 2, y + (k > 1))));
      *ib_raster_at(soft, x, y) = ib_color_scale(sum, 0.25f);
    }
  return soft;
}

IbNovelty *ib_novelty_new(const IbRaster *const keys[2]) {
  IbNovelty *novelty = g_new(IbNovelty, 1);
  *novelty = (IbNovelty){MAX(RADIUS * sqrtf(ib_rect_area(keys[0]->rect)), MIN_RADIUS),
                         g_array_new(FALSE, FALSE, sizeof(IbEdgePatch))};
  for (int side = 0; side < 2; side++) {
    g_autoptr(IbRaster) soft = blurred(keys[side]);
    g_autoptr(IbEdgeMap) map = ib_edge_map_new(soft);
    g_autoptr(GArray) indices = ib_edge_map_sample(map, KEY_EDGELS);
    for (guint i = 0; i < indices->len; i++) {
      const IbEdgel *edgel = ib_edgel(map, g_array_index(indices, guint, i));
      IbEdgePatch patch =
          ib_edge_patch_at(soft, edgel->at, ib_scale(edgel->normal, novelty->radius));
      g_array_append_val(novelty->patches, patch);
    }
  }
  return novelty;
}

void ib_novelty_free(IbNovelty *novelty) {
  g_array_unref(novelty->patches);
  g_free(novelty);
}

/* Neighbouring edgels have neighbouring matches, so the search starts from the `last` one. */
static float nearest_difference(const IbNovelty *novelty, const IbEdgePatch own[2], guint *last) {
  guint n = novelty->patches->len, start = *last;
  float least = NOVEL;
  for (guint step = 0; step < n && least > FAMILIAR; step++) {
    guint i = (start + step) % n;
    const IbEdgePatch *patch = &g_array_index(novelty->patches, IbEdgePatch, i);
    float first = ib_edge_patch_difference(&own[0], patch, RESAMPLING, G_MAXUINT8),
          second = ib_edge_patch_difference(&own[1], patch, RESAMPLING, G_MAXUINT8);
    if (MIN(first, second) < least) {
      least = MIN(first, second);
      *last = i;
    }
  }
  return least;
}

GArray *ib_novelty_find(const IbNovelty *novelty, const IbRaster *frame) {
  g_autoptr(IbRaster) soft = blurred(frame);
  g_autoptr(IbEdgeMap) map = ib_edge_map_new(soft);
  g_autoptr(GArray) indices = ib_edge_map_sample(map, FRAME_EDGELS);
  GArray *edges = g_array_new(FALSE, FALSE, sizeof(IbEdgeSample));
  for (guint i = 0, last = 0; i < indices->len; i++) {
    const IbEdgel *edgel = ib_edgel(map, g_array_index(indices, guint, i));
    IbPoint facing = ib_scale(edgel->normal, novelty->radius);
    IbEdgePatch own[] = {ib_edge_patch_at(soft, edgel->at, facing),
                         ib_edge_patch_at(soft, edgel->at, ib_scale(facing, -1))};
    IbEdgeSample edge = {edgel->at,
                         ib_ramp(FAMILIAR, NOVEL, nearest_difference(novelty, own, &last)) *
                             map->edgels->len / indices->len};
    if (edge.length > 0)
      g_array_append_val(edges, edge);
  }
  return edges;
}
