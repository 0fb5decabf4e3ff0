/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/links.h"

#include "core/geom/strain.h"
#include "core/pixels/ground/ground.h"
#include "core/pixels/objects/clusters.h"
#include "core/pixels/objects/copies.h"
#include "core/pixels/objects/figure.h"
#include "core/pixels/objects/intent.h"
#include "core/pixels/objects/neighbors.h"
#include "core/pixels/objects/redrawn.h"
#include "core/pixels/objects/split-occlusion.h"

/* Lifting figures off their ground costs this share of their pixels, as its edges are never exact.
 * A more elaborate candidate must leave less than CLEAR_WIN of the cost of a simpler one. */
#define LIFTING_COST 0.1f
#define CLEAR_WIN 0.5f

/* An object that touches another is in front of it if this share of it shows. The rest allows for
 * its soft edge. */
#define IN_FRONT 0.97f

static GPtrArray *new_links(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)ib_link_free);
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

/* One way to link two whole pictures. */
typedef struct {
  GPtrArray *links; /* NULL if it does not apply */
  float cost;
} Candidate;

static void clear_candidate(Candidate *candidate) {
  g_clear_pointer(&candidate->links, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Candidate, clear_candidate)

typedef enum {
  BY_OPTICAL_FLOW,
  BY_REGISTRATION,
  BY_FADING,
} Method;

/* Replaces the candidate by one link of the whole pictures. */
static void link_as_sheet(const IbMatchState *state, Method method, Candidate *sheet) {
  g_autoptr(IbObject) first = ib_match_state_unmatched(state, 0);
  g_autoptr(IbObject) second = ib_match_state_unmatched(state, 1);
  g_autoptr(GPtrArray) lines = ib_match_state_lines_on(state, first);
  IbObject *objects[] = {first, second};
  IbLink *link = method == BY_OPTICAL_FLOW   ? ib_link_new_direct(objects)
                 : method == BY_REGISTRATION ? ib_link_new_flow(objects, lines)
                                             : ib_link_new_fade(objects);
  clear_candidate(sheet);
  *sheet = (Candidate){new_links(), ib_link_cost(link)};
  g_ptr_array_add(sheet->links, link);
}

/* Guides need a figure to steer. */
static IbGround *find_ground(const IbMatchState *state) {
  g_autoptr(IbObject) first = ib_match_state_unmatched(state, 0);
  g_autoptr(IbObject) second = ib_match_state_unmatched(state, 1);
  if (state->surface.is_see_through)
    return NULL;
  g_autoptr(IbGround) ground =
      ib_ground_find((const IbTexture *[]){ib_object_texture(first), ib_object_texture(second)},
                     state->surface.is_pixel_art);
  return ground && (ground->figures[0] || state->anchors->len == 0) ? g_steal_pointer(&ground)
                                                                    : NULL;
}

/* The figures are not matched if lifting them costs more than `limit` already. */
static Candidate link_as_figures(const IbGround *ground, IbSurface surface, const GPtrArray *lines,
                                 float limit) {
  float cost = ground ? ground->unexplained + LIFTING_COST * ground->lifted : 0;
  if (!ground || cost >= limit)
    return (Candidate){.cost = G_MAXFLOAT};
  GPtrArray *links = new_links();
  g_ptr_array_add(links, link_plates(ground, surface));
  link_all(ground->figures, surface, lines, FALSE, links);
  return (Candidate){links, cost + ib_links_cost(links)};
}

static gboolean flows(const Candidate *sheet) {
  return sheet->links && ((IbLink *)sheet->links->pdata[0])->flow;
}

/* Links two whole pictures as shots of one scene. The result is NULL if they are not opaque, and
 * neither share a ground nor are copies. */
static GPtrArray *link_as_shots(const IbMatchState *state, const GPtrArray *lines) {
  gboolean are_opaque = ib_pixels_cover(state->pictures[0], state->surface.canvas) &&
                        ib_pixels_cover(state->pictures[1], state->surface.canvas),
           is_guided = state->anchors->len > 0;
  g_auto(Candidate) sheet = {.cost = G_MAXFLOAT};
  if (are_opaque && !is_guided)
    link_as_sheet(state, BY_OPTICAL_FLOW, &sheet);
  if (sheet.links && ib_link_fits_closely(sheet.links->pdata[0]))
    return g_steal_pointer(&sheet.links);

  g_autoptr(GPtrArray) copy = ib_links_find_whole(state->pictures, state->surface, lines);
  if (copy && ib_affine_effort(((IbLink *)copy->pdata[0])->copy.map) < IB_NO_EFFORT)
    return g_steal_pointer(&copy);

  /* Pictures that mostly agree as they lie may well be a mirror image too, but were not flipped. */
  g_autoptr(IbGround) ground = find_ground(state);
  gboolean is_still = ground && ib_affine_is_identity(ground->motion);
  if (copy && !flows(&sheet) && !(is_still && ground->figures[0]))
    return g_steal_pointer(&copy);

  g_auto(Candidate) figures =
      link_as_figures(ground, state->surface, lines, CLEAR_WIN * sheet.cost);
  /* A guided sheet would drag the ground along, so it is no rival to figures. */
  if (are_opaque && !flows(&sheet) &&
      (!figures.links || (!is_guided && ib_links_are_flawed(figures.links))))
    link_as_sheet(state, BY_REGISTRATION, &sheet);
  /* On a still ground, a cross-fade looks wrong only where the pictures differ. */
  if (are_opaque && is_still && !is_guided && sheet.cost > CLEAR_WIN * ground->changed) {
    link_as_sheet(state, BY_FADING, &sheet);
    sheet.cost = ground->changed;
  }
  Candidate *winner = figures.cost < CLEAR_WIN * sheet.cost ? &figures : &sheet;
  return g_steal_pointer(&winner->links);
}

static void link_all(IbPixels *const pictures[2], IbSurface surface, const GPtrArray *lines,
                     gboolean may_split, GPtrArray *links) {
  g_autoptr(IbMatchState) state = ib_match_state_new(pictures, surface, lines);
  if (may_split && ib_pixels_cover(pictures[0], surface.canvas) &&
      ib_pixels_cover(pictures[1], surface.canvas)) {
    g_ptr_array_extend_and_steal(links, link_as_shots(state, lines));
    return;
  }
  ib_link_copies(state, links);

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

/* Takes over the links that were chosen, and returns those that are drawn. */
static GPtrArray *finish(GPtrArray *chosen, IbSurface surface) {
  for (guint i = 0; i < chosen->len; i++) {
    IbLink *link = chosen->pdata[i];
    if (!link->ends[0].texture || !link->ends[1].texture)
      ib_link_follow_neighbor(link, chosen, surface.canvas);
    /* Pixel art always shows one key at a time. */
    if (link->kind == IB_LINK_FLOW && surface.is_pixel_art && link->lines->len == 0)
      link->flow->dissolves = FALSE;
  }
  GPtrArray *links = new_links();
  for (guint i = 0; i < chosen->len; i++) {
    IbLink *link = g_steal_pointer(&chosen->pdata[i]);
    if (link->kind == IB_LINK_FLOW)
      ib_link_add_figure(link, surface, links);
    else
      g_ptr_array_add(links, link);
  }
  g_free(g_ptr_array_free(chosen, FALSE));
  return links;
}

GPtrArray *ib_links_find(IbPixels *const pictures[2], IbSurface surface, const GPtrArray *lines) {
  GPtrArray *links = new_links();
  link_all(pictures, surface, lines, TRUE, links);
  return finish(links, surface);
}

GPtrArray *ib_links_find_as_shots(IbPixels *const pictures[2], IbSurface surface,
                                  const GPtrArray *lines) {
  g_autoptr(IbMatchState) state = ib_match_state_new(pictures, surface, lines);
  GPtrArray *links = link_as_shots(state, lines);
  return links ? finish(links, surface) : new_links();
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
