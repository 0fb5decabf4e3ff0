/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/flow.h"

#include "core/geom/strain.h"
#include "core/pixels/flow/build-lattice.h"
#include "core/pixels/flow/finish.h"
#include "core/pixels/flow/global-motion.h"
#include "core/pixels/flow/membrane.h"
#include "core/pixels/flow/trajectories.h"

/* The most pixels in the proxies that graphs are built from, and in those that optical flow refines
 * on. */
#define COARSE_AREA 160000
#define FINE_AREA 600000

/* The most cells in a lattice, which bounds the size of a flow and the time that a frame takes
 * beyond its pixels. One that never bends needs only enough to follow its outline. */
#define MAX_CELLS 14000
#define RIGID_CELLS 200

/* Each pin costs time at every vertex of every frame. */
#define MAX_PINS 160

/* The share of their edges that two warped pictures must have in common. It rises once the cost of
 * the registration exceeds HIGH_COST, since enough deformation makes anything agree. */
#define MIN_AGREEMENT 0.45f
#define HIGH_COST 0.75f

/* Radians by which a figure may turn and still be upright. */
#define UPRIGHT 0.5f

/* The ib_graphs_color_confidence() of two drawings of one figure, and the ib_graph_color_spread()
 * that makes it evidence. All drawings in one ink share a palette. */
#define SAME_PALETTE 0.85f
#define COLORFUL 0.1f

/* Below this confidence, the keys have other colours, and colour counts for less. */
#define OTHER_PALETTE 0.5f

/* Optical flow alone looks this share of the picture's size away. It is reliable if the keys then
 * share this much of their edges. */
#define DIRECT_REACH 0.04f
#define DIRECT_AGREEMENT 0.8f

typedef struct {
  IbProxy *of[2]; /* the second is NULL for a puppet warp */
} Proxies;

static Proxies proxies_of(const IbTexture *const textures[2], gsize area) {
  return (Proxies){
      {ib_proxy_new(textures[0], area), textures[1] ? ib_proxy_new(textures[1], area) : NULL}};
}

static void proxies_clear(Proxies *proxies) {
  ib_proxy_free(proxies->of[0]);
  ib_proxy_free(proxies->of[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Proxies, proxies_clear)

static float guide_distance(IbGuide a, IbGuide b) {
  return MAX(ib_distance(a.from, b.from), ib_distance(a.to, b.to));
}

/* Picks guides that are about `spacing` apart, and those at both ends of each path. Gives the flow
 * a pin for each, and returns them. */
static GArray *choose_pins(IbFlow *flow, const IbGuide *guides, guint n, float spacing) {
  GArray *chosen = g_array_new(FALSE, FALSE, sizeof(IbGuide));
  do {
    g_array_set_size(chosen, 0);
    g_array_set_size(flow->pins, 0);
    for (guint i = 0, last = 0; i < n; i++)
      if (i == 0 || i + 1 == n || guide_distance(guides[i], guides[last]) >= spacing ||
          guide_distance(guides[i], guides[i + 1]) >= 2 * spacing) {
        last = i;
        g_array_append_val(chosen, guides[i]);
        g_array_append_vals(flow->pins, &(IbFlowPin){.guide = i}, 1);
      }
    spacing *= 1.25f;
  } while (chosen->len > MAX_PINS);
  return chosen;
}

static void build_lattices(IbFlow *flow, const IbRegistration *registration) {
  IbTrajectories *trajectories[2];
  ib_trajectories_new(
      registration, (IbSimilarity){flow->global_motion.x, flow->global_motion.shift}, trajectories);
  for (guint i = 0; i < flow->pins->len; i++)
    g_array_index(flow->pins, IbFlowPin, i).trajectory =
        trajectories[0]->positions[registration->graphs[0]->n_art + i];
  for (int side = 0; side < 2 && trajectories[side]; side++) {
    IbLattice *lattice = flow->lattices[side] =
        ib_build_lattice(trajectories[side]->graph->proxy, MAX_CELLS);
    for (guint i = 0; i < lattice->vertices->len; i++) {
      IbLatticeVertex *vertex = ib_lattice_vertex(lattice, i);
      vertex->trajectory = ib_trajectories_at(trajectories[side], vertex->source);
    }
    ib_lattice_sort(lattice);
    ib_trajectories_free(trajectories[side]);
  }
}

static gboolean is_colorful_figure(const IbFlow *flow, const IbGraph *graph) {
  return !flow->fills_canvas && ib_graph_color_spread(graph) > COLORFUL;
}

static IbLikeness likeness_of(const IbFlow *flow, IbGraph *const graphs[2], float confidence) {
  if (confidence < OTHER_PALETTE)
    return IB_LIKENESS_OTHER_COLORS;
  return confidence > SAME_PALETTE && is_colorful_figure(flow, graphs[0]) ? IB_LIKENESS_SAME_FIGURE
                                                                          : IB_LIKENESS_UNKNOWN;
}

/* Even a poor warp of one figure is better than a ghost, as it shows one drawing at a time. But a
 * somersault needs evidence. Deformation alone does not make many colours agree. */
static float agreement_needed(const IbFlow *flow, const IbRegistration *registration,
                              IbLikeness likeness) {
  if (likeness == IB_LIKENESS_SAME_FIGURE && ib_affine_effort(flow->global_motion) < UPRIGHT)
    return -G_MAXFLOAT;
  if (likeness != IB_LIKENESS_OTHER_COLORS && is_colorful_figure(flow, registration->graphs[0]))
    return MIN_AGREEMENT;
  return MIN_AGREEMENT * MAX(1, registration->cost / HIGH_COST);
}

static void refine_and_check(IbFlow *flow, const IbTexture *const textures[2],
                             const IbRegistration *registration) {
  g_auto(Proxies) proxies = proxies_of(textures, FINE_AREA);
  float spacing = registration->graphs[0]->spacing,
        confidence = ib_graphs_color_confidence(registration->graphs[0], registration->graphs[1]);
  for (int side = 0; side < 2; side++)
    ib_proxy_scale_colors(proxies.of[side], MIN(confidence / OTHER_PALETTE, 1));
  IbLikeness likeness = likeness_of(flow, registration->graphs, confidence);
  ib_flow_finish(flow, proxies.of, spacing, spacing / 2, likeness);
  flow->is_reliable =
      flow->pins->len > 0 || flow->agreement >= agreement_needed(flow, registration, likeness);
}

static void register_art(IbFlow *flow, const IbTexture *const textures[2], const IbGuide *guides,
                         guint n, const IbSimilarity *start) {
  g_auto(Proxies) proxies = proxies_of(textures, COARSE_AREA);
  g_autoptr(GArray) pins = choose_pins(flow, guides, n, ib_registration_spacing(proxies.of[0]));
  g_autoptr(IbRegistration) registration = ib_registration_new(proxies.of, pins, start);
  flow->global_motion = ib_affine_of(ib_estimate_global_motion(registration));
  build_lattices(flow, registration);
  if (textures[1])
    refine_and_check(flow, textures, registration);
}

static gboolean fill_canvas(const IbTexture *const textures[2]) {
  return ib_texture_fills_canvas(textures[0]) &&
         (!textures[1] || ib_texture_fills_canvas(textures[1]));
}

static IbFlow *flow_alloc(const IbTexture *const textures[2]) {
  IbFlow *flow = g_new(IbFlow, 1);
  *flow = (IbFlow){.global_motion = ib_affine_identity(),
                   .is_reliable = TRUE,
                   .agreement = 1,
                   .cut_time = 0.5f,
                   .grids = {{.size = 1}, {.size = 1}},
                   .pins = g_array_new(FALSE, FALSE, sizeof(IbFlowPin)),
                   .defects = g_array_new(FALSE, FALSE, sizeof(IbRect)),
                   .fills_canvas = fill_canvas(textures)};
  return flow;
}

/* A flow between two keys that fill the canvas, which follows the guides and nothing else. */
static IbFlow *membrane_flow(const IbTexture *const textures[2], const Proxies *proxies,
                             const IbGuide *guides, guint n) {
  IbFlow *flow = flow_alloc(textures);
  for (int side = 0; side < 2; side++)
    flow->lattices[side] = ib_build_lattice(proxies->of[side], MAX_CELLS);
  if (n == 0)
    return flow;
  ib_lattices_follow_membrane(flow->lattices, textures[0]->pixels->rect, guides, n);
  g_autoptr(GArray) pins = choose_pins(flow, guides, n, flow->lattices[0]->cell_size);
  for (guint i = 0; i < pins->len; i++) {
    IbGuide pin = g_array_index(pins, IbGuide, i);
    for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++)
      g_array_index(flow->pins, IbFlowPin, i).trajectory.at[k] =
          ib_lerp(pin.from, pin.to, ib_trajectory_time(k));
  }
  return flow;
}

/* Corrects the membrane by optical flow. That is reliable if the keys then agree. */
static IbFlow *refined_membrane(const IbTexture *const textures[2], const Proxies *proxies,
                                const IbGuide *guides, guint n) {
  IbFlow *flow = membrane_flow(textures, proxies, guides, n);
  flow->changed = ib_proxies_share_changed(proxies->of[0], proxies->of[1]);
  ib_flow_finish(flow, proxies->of, DIRECT_REACH * sqrtf(ib_rect_area(textures[0]->pixels->rect)),
                 flow->lattices[0]->cell_size, IB_LIKENESS_UNKNOWN);
  flow->is_reliable = flow->agreement >= DIRECT_AGREEMENT && !flow->dissolves;
  for (int side = 0; side < 2; side++)
    ib_lattice_sort(flow->lattices[side]);
  return flow;
}

static Proxies proxies_of_whole(const IbTexture *const textures[2]) {
  return proxies_of(
      textures, CLAMP(ib_rect_area(textures[0]->pixels->rect) / 3, COARSE_AREA / 4, COARSE_AREA));
}

/* Optical flow only blotches keys that do not agree, so those follow the membrane alone and
 * dissolve. */
static IbFlow *warp_whole(const IbTexture *const textures[2], const IbGuide *guides, guint n) {
  g_auto(Proxies) proxies = proxies_of_whole(textures);
  g_autoptr(IbFlow) flow = refined_membrane(textures, &proxies, guides, n);
  if (flow->is_reliable)
    return g_steal_pointer(&flow);

  IbFlow *morph = membrane_flow(textures, &proxies, guides, n);
  morph->dissolves = TRUE;
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < morph->lattices[side]->vertices->len; i++)
      ib_lattice_vertex(morph->lattices[side], i)->mixing = IB_MIXING_EVEN;
  return morph;
}

IbFlow *ib_flow_new_direct(const IbTexture *const textures[2]) {
  g_auto(Proxies) proxies = proxies_of_whole(textures);
  return refined_membrane(textures, &proxies, NULL, 0);
}

IbFlow *ib_flow_new(const IbTexture *const textures[2], const IbGuide *guides, guint n) {
  if (n > 0 && textures[1] && fill_canvas(textures))
    return warp_whole(textures, guides, n);
  IbFlow *flow = flow_alloc(textures);
  register_art(flow, textures, guides, n, NULL);
  return flow;
}

IbFlow *ib_flow_new_near(const IbTexture *const textures[2], IbAffine start) {
  IbFlow *flow = flow_alloc(textures);
  register_art(flow, textures, NULL, 0, &(IbSimilarity){start.x, start.shift});
  return flow;
}

IbFlow *ib_flow_new_rigid(const IbTexture *const textures[2], IbAffine global_motion) {
  IbFlow *flow = flow_alloc(textures);
  flow->global_motion = global_motion;
  g_auto(Proxies) proxies = proxies_of(textures, COARSE_AREA);
  for (int side = 0; side < 2; side++)
    flow->lattices[side] = ib_build_lattice(proxies.of[side], RIGID_CELLS);
  ib_flow_cut_whole(flow);
  return flow;
}

void ib_flow_cut_whole(IbFlow *flow) {
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < flow->lattices[side]->vertices->len; i++)
      ib_lattice_vertex(flow->lattices[side], i)->mixing = IB_MIXING_CUT;
}

void ib_flow_repair(IbFlow *flow, const IbTexture *const textures[2], const gboolean sides[2]) {
  g_auto(Proxies) proxies = proxies_of(textures, FINE_AREA);
  ib_flow_stiffen(flow, proxies.of, sides);
}
