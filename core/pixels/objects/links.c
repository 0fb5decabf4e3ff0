/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/links.h"

#include "core/pixels/ground/ground.h"
#include "core/pixels/objects/clusters.h"
#include "core/pixels/objects/copies.h"
#include "core/pixels/objects/intent.h"
#include "core/pixels/objects/redrawn.h"
#include "core/pixels/objects/split-occlusion.h"

/* An unmatched object moves with a neighbour if the gap between them is less than this share of the
 * neighbour's size. */
#define MAX_NEIGHBOR_GAP 0.3f

/* Pixels at an object's edge that may have been too faint to find. */
#define FAINT_EDGE 2

/* An object that touches another is in front of it if this share of it shows. The rest allows for
 * its soft edge. */
#define IN_FRONT 0.97f

static GPtrArray *new_links(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)ib_link_free);
}

/* Whether the link's motion takes the unmatched object off the canvas. That happens to the last
 * letters of a word on a layer that is no larger than the canvas. */
static gboolean moves_off_canvas(const IbLink *link, const IbLink *unmatched, int side,
                                 IbRect canvas) {
  IbRect rect = ib_affine_bounds(side ? ib_affine_invert(link->copy.map) : link->copy.map,
                                 unmatched->ends[side].texture->pixels->rect, 0);
  return ib_rect_is_empty(ib_rect_intersect(ib_rect_grow(rect, -FAINT_EDGE), canvas));
}

static void follow_neighbor(const GPtrArray *links, IbLink *unmatched, IbRect canvas) {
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

static gboolean link_directly(const IbMatchState *state, GPtrArray *links) {
  g_autoptr(IbObject) first = ib_match_state_unmatched(state, 0);
  g_autoptr(IbObject) second = ib_match_state_unmatched(state, 1);
  IbLink *link = first && second && state->anchors->len == 0
                     ? ib_link_new_direct((IbObject *[]){first, second})
                     : NULL;
  if (link)
    g_ptr_array_add(links, link);
  return link != NULL;
}

static void link_all(IbPixels *const pictures[2], IbSurface surface, const GPtrArray *lines,
                     gboolean may_split, GPtrArray *links);

static IbLink *link_plates(const IbGround *ground, IbSurface surface) {
  g_autoptr(GPtrArray) no_lines = g_ptr_array_new();
  g_autoptr(IbMatchState) state = ib_match_state_new(ground->plates, surface, no_lines);
  g_autoptr(IbObject) first = ib_match_state_unmatched(state, 0);
  g_autoptr(IbObject) second = ib_match_state_unmatched(state, 1);
  /* Plates that differ at all are blended, so that each key is met exactly. */
  IbCopy copy = {ground->motion, 1, !ib_pixels_equal(ground->plates[0], ground->plates[1]), 1};
  IbLink *link = ib_link_new_copy((IbObject *[]){first, second}, &copy);
  link->rank = ground->figures[0] ? IB_GROUND_RANK : 0;
  return link;
}

/* The ground that the two pictures share, or NULL. Guides need a figure to steer. */
static IbGround *find_ground(const IbMatchState *state) {
  g_autoptr(IbObject) first = ib_match_state_unmatched(state, 0);
  g_autoptr(IbObject) second = ib_match_state_unmatched(state, 1);
  if (!first || !second || state->surface.is_see_through)
    return NULL;
  g_autoptr(IbGround) ground =
      ib_ground_find((const IbTexture *[]){ib_object_texture(first), ib_object_texture(second)},
                     state->surface.is_pixel_art);
  return ground && (ground->figures[0] || state->anchors->len == 0) ? g_steal_pointer(&ground)
                                                                    : NULL;
}

static void link_over_ground(const IbGround *ground, IbSurface surface, const GPtrArray *lines,
                             GPtrArray *links) {
  g_ptr_array_add(links, link_plates(ground, surface));
  surface.is_one_scene = TRUE;
  link_all(ground->figures, surface, lines, FALSE, links);
}

/* Tries two whole pictures as shots of one scene, and returns whether one way fitted. The simplest
 * come first: figures on a still ground may well be a mirror image too. */
static gboolean link_as_shots(IbMatchState *state, const GPtrArray *lines, GPtrArray *links) {
  if (link_directly(state, links))
    return TRUE;
  g_autoptr(IbGround) ground = find_ground(state);
  g_autoptr(GPtrArray) copy = ground && ground->figures[0] && ib_affine_is_identity(ground->motion)
                                  ? NULL
                                  : ib_links_find_whole(state->pictures, state->surface, lines);
  if (!copy && !ground)
    return FALSE;
  if (copy)
    g_ptr_array_extend_and_steal(links, g_steal_pointer(&copy));
  else
    link_over_ground(ground, state->surface, lines, links);
  return TRUE;
}

static void link_all(IbPixels *const pictures[2], IbSurface surface, const GPtrArray *lines,
                     gboolean may_split, GPtrArray *links) {
  g_autoptr(IbMatchState) state = ib_match_state_new(pictures, surface, lines);
  if (!may_split || !ib_pixels_cover(pictures[0], surface.canvas) ||
      !ib_pixels_cover(pictures[1], surface.canvas))
    ib_link_copies(state, links);
  else if (link_as_shots(state, lines, links))
    return;

  IbPixels *remainders[2];
  g_autoptr(GArray) splits = may_split ? ib_split_occlusions(state, remainders) : NULL;
  if (!splits) {
    ib_link_redrawn(state, links);
    return;
  }
  link_occluded(splits, surface, links);
  g_autoptr(IbObject) unmatched = ib_match_state_unmatched(state, 0);
  g_autoptr(GPtrArray) left = ib_match_state_lines_on(state, unmatched);
  link_all(remainders, surface, left, FALSE, links);
  ib_pixels_unref(remainders[0]);
  ib_pixels_unref(remainders[1]);
}

/* A layer of a drawing is not repaired, since it must stay in step with the others. */
static void repair(IbLink *link, IbSurface surface) {
  /* Pixel art always shows one key at a time. */
  if (surface.is_pixel_art && link->lines->len == 0)
    link->flow->dissolves = FALSE;
  if (!link->figure)
    ib_flow_repair(link->flow, (const IbTexture *[]){link->ends[0].texture, link->ends[1].texture});
}

static GPtrArray *finish(GPtrArray *links, IbSurface surface) {
  for (guint i = 0; i < links->len; i++) {
    IbLink *link = links->pdata[i];
    if (link->kind == IB_LINK_FLOW)
      repair(link, surface);
    if (!link->ends[0].texture || !link->ends[1].texture)
      follow_neighbor(links, link, surface.canvas);
  }
  return links;
}

GPtrArray *ib_links_find(IbPixels *const pictures[2], IbSurface surface, const GPtrArray *lines) {
  GPtrArray *links = new_links();
  link_all(pictures, surface, lines, TRUE, links);
  return finish(links, surface);
}

GPtrArray *ib_links_find_as_shots(IbPixels *const pictures[2], IbSurface surface,
                                  const GPtrArray *lines) {
  GPtrArray *links = new_links();
  g_autoptr(IbMatchState) state = ib_match_state_new(pictures, surface, lines);
  link_as_shots(state, lines, links);
  return finish(links, surface);
}

GPtrArray *ib_links_find_whole(IbPixels *const pictures[2], IbSurface surface,
                               const GPtrArray *lines) {
  g_autoptr(IbMatchState) state = ib_match_state_new(pictures, surface, lines);
  g_autoptr(IbObject) first = ib_match_state_unmatched(state, 0);
  g_autoptr(IbObject) second = ib_match_state_unmatched(state, 1);
  IbObject *objects[] = {first, second};
  IbCopy copy;
  if (!first || !second || !ib_copy_find_intended(state, objects, &copy))
    return NULL;
  GPtrArray *links = new_links();
  g_ptr_array_add(links, ib_link_new_copy(objects, &copy));
  return links;
}

GPtrArray *ib_links_bend(IbPixels *picture, IbSurface surface, const GPtrArray *lines) {
  g_autoptr(IbMatchState) state = ib_match_state_new((IbPixels *[]){picture, NULL}, surface, lines);
  g_autoptr(IbObject) all = ib_match_state_unmatched(state, 0);
  IbCopy unchanged = ib_copy_unchanged();
  g_autoptr(GPtrArray) clusters = ib_clusters_separate(all);
  GPtrArray *links = new_links();
  for (guint i = 0; i < clusters->len; i++) {
    IbObject *cluster = clusters->pdata[i];
    g_autoptr(GPtrArray) own = ib_match_state_lines_on(state, cluster);
    g_ptr_array_add(links, ib_guide_lines_move(own)
                               ? ib_link_new_flow((IbObject *[]){cluster, NULL}, own)
                               : ib_link_new_copy((IbObject *[]){cluster, cluster}, &unchanged));
  }
  return links;
}
