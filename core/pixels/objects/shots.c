/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/shots.h"

#include "core/geom/strain.h"
#include "core/pixels/ground/ground.h"
#include "core/pixels/objects/copies.h"
#include "core/pixels/objects/intent.h"
#include "core/pixels/objects/redrawn.h"

/* Lifting figures off their ground costs this share of their pixels, as its edges are never exact.
 * A more elaborate candidate must leave less than CLEAR_WIN of the cost of a simpler one. */
#define LIFTING_COST 0.1f
#define CLEAR_WIN 0.5f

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
  *sheet = (Candidate){ib_links_new(), ib_link_cost(link)};
  g_ptr_array_add(sheet->links, link);
}

/* A ground with no figures is of no use to guides. If it turns, it is only a copy that fits badly.
 */
static IbGround *find_ground(const IbMatchState *state) {
  g_autoptr(IbObject) first = ib_match_state_unmatched(state, 0);
  g_autoptr(IbObject) second = ib_match_state_unmatched(state, 1);
  if (state->surface.is_see_through)
    return NULL;
  g_autoptr(IbGround) ground =
      ib_ground_find((const IbTexture *[]){ib_object_texture(first), ib_object_texture(second)},
                     state->surface.is_pixel_art);
  if (!ground || ground->figures[0])
    return g_steal_pointer(&ground);
  return state->anchors->len == 0 && ib_affine_effort(ground->motion) < IB_NO_EFFORT
             ? g_steal_pointer(&ground)
             : NULL;
}

/* The figures are not matched if lifting them costs more than `limit` already. */
static Candidate link_as_figures(const IbGround *ground, IbSurface surface, const GPtrArray *lines,
                                 float limit) {
  float cost = ground ? ground->unexplained + LIFTING_COST * ground->lifted : 0;
  if (!ground || cost >= limit)
    return (Candidate){.cost = G_MAXFLOAT};
  GPtrArray *links = ib_links_new();
  g_ptr_array_add(links, link_plates(ground, surface));
  g_autoptr(IbMatchState) figures = ib_match_state_new(ground->figures, surface, lines);
  ib_link_copies(figures, links);
  ib_link_redrawn(figures, links);
  return (Candidate){links, cost + ib_links_cost(links)};
}

static gboolean flows(const Candidate *sheet) {
  return sheet->links && ((IbLink *)sheet->links->pdata[0])->flow;
}

GPtrArray *ib_link_shots(const IbMatchState *state, const GPtrArray *lines) {
  gboolean are_opaque = ib_pixels_cover(state->pictures[0], state->surface.canvas) &&
                        ib_pixels_cover(state->pictures[1], state->surface.canvas),
           is_guided = state->anchors->len > 0;
  g_auto(Candidate) sheet = {.cost = G_MAXFLOAT};
  if (are_opaque && !is_guided)
    link_as_sheet(state, BY_OPTICAL_FLOW, &sheet);
  if (sheet.links && ib_link_fits_closely(sheet.links->pdata[0]))
    return g_steal_pointer(&sheet.links);

  g_autoptr(GPtrArray) copy = ib_link_whole_copy(state);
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
