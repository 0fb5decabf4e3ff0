/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/neighbors.h"

/* An unmatched object moves with a neighbour if the gap between them is less than this share of the
 * neighbour's size. */
#define MAX_NEIGHBOR_GAP 0.3f

/* Pixels at an object's edge that may have been too faint to find. */
#define FAINT_EDGE 2

/* Whether the link's motion takes the unmatched object off the canvas. That happens to the last
 * letters of a word on a layer that is no larger than the canvas. */
static gboolean moves_off_canvas(const IbLink *link, const IbLink *unmatched, int side,
                                 IbRect canvas) {
  IbRect rect = ib_affine_bounds(side ? ib_affine_invert(link->copy.map) : link->copy.map,
                                 unmatched->ends[side].texture->pixels->rect, 0);
  return ib_rect_is_empty(ib_rect_intersect(ib_rect_grow(rect, -FAINT_EDGE), canvas));
}

void ib_link_follow_neighbor(IbLink *unmatched, const GPtrArray *links, IbRect canvas) {
  int side = unmatched->ends[0].texture == NULL;
  IbRect own = unmatched->ends[side].texture->pixels->rect;
  float least = MAX_NEIGHBOR_GAP;
  for (guint i = 0; i < links->len; i++) {
    const IbLink *link = links->pdata[i];
    if (link->kind != IB_LINK_COPY && link->kind != IB_LINK_FLOW)
      continue;
    IbRect rect = link->ends[side].texture->pixels->rect, both = ib_rect_union(rect, own);
    gboolean exits = !ib_link_stays(link) && moves_off_canvas(link, unmatched, side, canvas);
    IbRect whole = exits ? both : rect;
    float gap = (ib_rect_gap(rect, own) + 1) / MAX(whole.width, whole.height);
    if (gap < least && (exits || link->ends[side].mass > unmatched->ends[side].mass)) {
      least = gap;
      unmatched->copy.map = link->copy.map;
      unmatched->kind = exits ? IB_LINK_EXIT : IB_LINK_FADE;
    }
  }
}
