/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/layers.h"

#include "core/pixels/flow/proxy.h"
#include "core/pixels/layers/cutting.h"
#include "core/pixels/layers/rigid-parts.h"
#include "core/pixels/layers/segmentation.h"

/* The most pixels on which a key is labelled. */
#define PROXY_AREA 100000

/* The most pixels in a key's bounds. Cutting takes some 170 bytes for each. */
#define MAX_AREA 4000000

/* The least share of each key's edges that the parts must explain. */
#define MIN_EXPLAINED 0.5f

/* The most ib_articulation_detour(), as a share of the drawing's size. */
#define MAX_DETOUR 0.05f

/* Two drawings whose sizes differ by less than this, as a logarithm, differ only in their poses. */
#define SAME_SIZE 0.15f

IbLayeredDrawing *ib_layers_find(const IbTexture *const textures[2], float zoom, gboolean is_hard) {
  if (ib_rect_area(textures[0]->pixels->rect) > MAX_AREA ||
      ib_rect_area(textures[1]->pixels->rect) > MAX_AREA)
    return NULL;
  g_autoptr(IbProxy) first = ib_proxy_new(textures[0], PROXY_AREA);
  g_autoptr(IbProxy) second = ib_proxy_new(textures[1], PROXY_AREA);
  float sizes[] = {first->pixel_size, second->pixel_size};
  g_autoptr(IbEdgeMap) from = ib_edge_map_new(first->raster);
  g_autoptr(IbEdgeMap) to = ib_edge_map_new(second->raster);
  IbEdgeMap *maps[] = {from, to};
  g_autoptr(GArray) parts =
      ib_rigid_parts_find(maps, sizes[0] / sizes[1] * (fabsf(logf(zoom)) < SAME_SIZE ? 1 : zoom));
  if (parts->len == 0 || ib_edge_map_share_explained(from) < MIN_EXPLAINED ||
      ib_edge_map_share_explained(to) < MIN_EXPLAINED)
    return NULL;
  g_autoptr(IbLabeling) labeling = ib_segment_by_motion(maps, parts);

  g_autoptr(IbLayeredDrawing) drawing =
      ib_layered_drawing_new(ib_articulation_new(from, parts, sizes), labeling->ranks,
                             sqrtf(ib_rect_area(textures[0]->pixels->rect)));
  if (parts->len < 2 || ib_articulation_detour(drawing->articulation) > MAX_DETOUR * drawing->size)
    return NULL;
  IbPixels *pictures[] = {textures[0]->pixels, textures[1]->pixels};
  ib_layered_drawing_cut(drawing, pictures, labeling, sizes, is_hard);
  return g_steal_pointer(&drawing);
}
