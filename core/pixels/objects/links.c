/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/links.h"

#include <string.h>

#include "core/pixels/objects/clusters.h"
#include "core/pixels/objects/copies.h"
#include "core/pixels/objects/figure.h"
#include "core/pixels/objects/neighbors.h"
#include "core/pixels/objects/redrawn.h"
#include "core/pixels/objects/shots.h"
#include "core/pixels/objects/split-occlusion.h"

/* An object that touches another is in front of it if this share of it shows. The rest allows for
 * its soft edge. */
#define IN_FRONT 0.97f

static void link_occluded(const GArray *splits, IbSurface surface, GPtrArray *links) {
  g_autoptr(GPtrArray) no_lines = g_ptr_array_new();
  for (const IbOccluded *split = (IbOccluded *)splits->data;
       split < (IbOccluded *)splits->data + splits->len; split++) {
    g_autoptr(GPtrArray) own = ib_links_find_whole(split->pictures, surface, no_lines);
    IbLink *link = g_ptr_array_steal_index(own, 0);
    link->rank = split->shown > IN_FRONT ? 1 : -1;
    g_ptr_array_add(links, link);
  }
}

static GPtrArray *link_objects(IbMatchState *state) {
  GPtrArray *links = ib_links_new();
  ib_link_copies(state, links);
  IbPixels *remainders[2];
  g_autoptr(GArray) splits = ib_split_occlusions(state, remainders);
  if (!splits) {
    ib_link_redrawn(state, links);
    return links;
  }
  link_occluded(splits, state->surface, links);
  g_autoptr(IbObject) unmatched = ib_match_state_unmatched(state, 0);
  g_autoptr(GPtrArray) left = ib_match_state_lines_on(state, unmatched);
  g_autoptr(IbMatchState) rest = ib_match_state_new(remainders, state->surface, left);
  ib_link_copies(rest, links);
  ib_link_redrawn(rest, links);
  ib_pixels_unref(remainders[0]);
  ib_pixels_unref(remainders[1]);
  return links;
}

/* Pixel art that was enlarged is in-betweened on its own grid. The second picture may be NULL. */
static GPtrArray *set_grids(GPtrArray *links, const IbMatchState *state) {
  IbPixelGrid grids[2] = {0};
  for (guint i = 0; state->surface.is_pixel_art && i < links->len; i++) {
    IbFlow *flow = ((IbLink *)links->pdata[i])->flow;
    for (int side = 0; flow && side < 2 && grids[side].size == 0; side++)
      grids[side] = ib_pixels_grid(state->pictures[state->pictures[side] ? side : 0]);
    if (flow && grids[0].size == grids[1].size)
      memcpy(flow->grids, grids, sizeof grids);
  }
  return links;
}

/* Pixel art shows one key at a time, and cuts nearer the middle, as thin lines break if warped far.
 */
static void suit_pixel_art(IbFlow *flow) {
  flow->dissolves = FALSE;
  flow->cut_time = CLAMP(flow->cut_time, 0.3f, 0.7f);
}

/* Takes over the links that were chosen, and returns those that are drawn. */
static GPtrArray *finish(GPtrArray *chosen, const IbMatchState *state) {
  IbSurface surface = state->surface;
  for (guint i = 0; i < chosen->len; i++) {
    IbLink *link = chosen->pdata[i];
    if (!link->ends[0].texture || !link->ends[1].texture)
      ib_link_follow_neighbor(link, chosen, surface.canvas);
    if (link->kind == IB_LINK_FLOW && surface.is_pixel_art && link->lines->len == 0)
      suit_pixel_art(link->flow);
  }
  GPtrArray *links = ib_links_new();
  for (guint i = 0; i < chosen->len; i++) {
    IbLink *link = g_steal_pointer(&chosen->pdata[i]);
    if (link->kind == IB_LINK_FLOW)
      ib_link_add_figure(link, surface, links);
    else
      g_ptr_array_add(links, link);
  }
  g_free(g_ptr_array_free(chosen, FALSE));
  return set_grids(links, state);
}

GPtrArray *ib_links_find(IbPixels *const pictures[2], IbSurface surface, const GPtrArray *lines) {
  g_autoptr(IbMatchState) state = ib_match_state_new(pictures, surface, lines);
  gboolean are_opaque =
      ib_pixels_cover(pictures[0], surface.canvas) && ib_pixels_cover(pictures[1], surface.canvas);
  return finish(are_opaque ? ib_link_shots(state, lines) : link_objects(state), state);
}

GPtrArray *ib_links_find_as_shots(IbPixels *const pictures[2], IbSurface surface,
                                  const GPtrArray *lines) {
  g_autoptr(IbMatchState) state = ib_match_state_new(pictures, surface, lines);
  GPtrArray *links = ib_link_shots(state, lines);
  return links ? finish(links, state) : ib_links_new();
}

GPtrArray *ib_links_find_whole(IbPixels *const pictures[2], IbSurface surface,
                               const GPtrArray *lines) {
  g_autoptr(IbMatchState) state = ib_match_state_new(pictures, surface, lines);
  return ib_link_whole_copy(state);
}

GPtrArray *ib_links_bend(IbPixels *picture, IbSurface surface, const GPtrArray *lines) {
  g_autoptr(IbMatchState) state = ib_match_state_new((IbPixels *[]){picture, NULL}, surface, lines);
  g_autoptr(IbObject) all = ib_match_state_unmatched(state, 0);
  IbCopy unchanged = ib_copy_unchanged();
  g_autoptr(GPtrArray) clusters = ib_clusters_separate(all);
  GPtrArray *links = ib_links_new();
  for (guint i = 0; i < clusters->len; i++) {
    IbObject *cluster = clusters->pdata[i];
    g_autoptr(GPtrArray) own = ib_match_state_lines_on(state, cluster);
    g_ptr_array_add(links, ib_guide_lines_move(own)
                               ? ib_link_new_flow((IbObject *[]){cluster, NULL}, own)
                               : ib_link_new_copy((IbObject *[]){cluster, cluster}, &unchanged));
  }
  return set_grids(links, state);
}
