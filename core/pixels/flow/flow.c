/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/flow.h"

#include "core/pixels/flow/build-lattice.h"
#include "core/pixels/flow/carry.h"
#include "core/pixels/flow/meet.h"
#include "core/pixels/flow/scenery.h"
#include "core/pixels/flow/still.h"
#include "core/pixels/flow/unmatched.h"

/* The most pixels of the studies that nets are made from, and of those whose lines are laid on each
 * other. */
#define ROUGH_AREA 160000
#define FINE_AREA 600000

/* Each costs time at every knot of every frame. */
#define MOST_PINS 160

/* Share of their edges that two pictures must have in common, once bent. It rises with the cost of
 * the fitting from that on, since enough bending makes anything agree. */
#define LEAST_AGREEMENT 0.45f
#define DOUBTFUL_COST 0.75f

typedef struct {
  IbProxy *of[2]; /* the second is NULL for a puppet */
} Studies;

static Studies studies_of(const IbTexture *const textures[2], gsize area) {
  return (Studies){
      {ib_proxy_new(textures[0], area), textures[1] ? ib_proxy_new(textures[1], area) : NULL}};
}

static void studies_clear(Studies *studies) {
  ib_proxy_free(studies->of[0]);
  ib_proxy_free(studies->of[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Studies, studies_clear)

static float guides_apart(IbGuide a, IbGuide b) {
  return MAX(ib_distance(a.from, b.from), ib_distance(a.to, b.to));
}

/* Gives the flow a pin for some of the guides, about `spacing` apart and at both ends of each
 * path, and returns those guides. */
static GArray *choose_pins(IbFlow *flow, const IbGuide *guides, guint n, float spacing) {
  GArray *chosen = g_array_new(FALSE, FALSE, sizeof(IbGuide));
  do {
    g_array_set_size(chosen, 0);
    g_array_set_size(flow->pins, 0);
    for (guint i = 0, last = 0; i < n; i++)
      if (i == 0 || i + 1 == n || guides_apart(guides[i], guides[last]) >= spacing ||
          guides_apart(guides[i], guides[i + 1]) >= 2 * spacing) {
        last = i;
        g_array_append_val(chosen, guides[i]);
        g_array_append_vals(flow->pins, &(IbFlowPin){.guide = i}, 1);
      }
    spacing *= 1.25f;
  } while (chosen->len > MOST_PINS);
  return chosen;
}

static void lay_lattices(IbFlow *flow, const IbFitting *fitting) {
  IbTrajectories *flights[2];
  ib_trajectories_new(fitting, (IbSimilarity){flow->carry.x, flow->carry.shift}, flights);
  for (guint i = 0; i < flow->pins->len; i++)
    g_array_index(flow->pins, IbFlowPin, i).track = flights[0]->tracks[fitting->nets[0]->n_art + i];
  for (int side = 0; side < 2 && flights[side]; side++) {
    flow->lattices[side] = ib_build_lattice(flights[side]);
    ib_trajectories_free(flights[side]);
  }
}

/* Tells each knot how far inside the other key's cut edges its partner would be. */
static void look_across(IbFlow *flow, const IbTexture *const textures[2]) {
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < flow->lattices[side]->knots->len; i++) {
      IbLatticeKnot *knot = ib_lattice_knot(flow->lattices[side], i);
      knot->seen = ib_texture_depth(textures[!side], ib_knot_across(knot, side, flow->carry));
    }
}

/* Lays each line of the two lattices on its partner, and returns how well they then agree. */
static float finish_lattices(IbFlow *flow, const IbTexture *const textures[2],
                             const IbFitting *fitting) {
  g_auto(Studies) studies = studies_of(textures, FINE_AREA);
  float spacing = fitting->nets[0]->spacing,
        trust = ib_graphs_color_trust(fitting->nets[0], fitting->nets[1]);
  for (int side = 0; side < 2; side++)
    ib_proxy_mute(studies.of[side], MIN(2 * trust, 1));
  look_across(flow, textures);
  ib_lattices_meet(flow->lattices, studies.of, spacing);
  if (ib_affine_distance(flow->carry, ib_affine_identity(), textures[0]->pixels->rect) == 0)
    for (int side = 0; side < 2; side++)
      ib_lattice_keep_still(flow->lattices[side], studies.of, spacing / 2);
  look_across(flow, textures);

  g_autoptr(IbHalfway) halfway = ib_halfway_new(flow->lattices, studies.of);
  for (int side = 0; side < 2; side++)
    ib_flow_mark_unmatched(halfway, side, flow->carry);
  return ib_halfway_agreement(halfway);
}

static void register_art(IbFlow *flow, const IbTexture *const textures[2], const IbGuide *guides,
                         guint n) {
  g_auto(Studies) studies = studies_of(textures, ROUGH_AREA);
  g_autoptr(GArray) pins = choose_pins(flow, guides, n, ib_fitting_spacing(studies.of[0]));
  g_autoptr(IbFitting) fitting = ib_fitting_new(studies.of, pins);
  if (!flow->figures[0])
    flow->carry = ib_affine_of(ib_carry_of(fitting));
  lay_lattices(flow, fitting);
  if (!textures[1])
    return;
  float agreement = finish_lattices(flow, textures, fitting);
  flow->is_sound = n > 0 || flow->figures[0] ||
                   agreement >= LEAST_AGREEMENT * MAX(1, fitting->cost / DOUBTFUL_COST);
}

IbFlow *ib_flow_new(const IbTexture *const textures[2], const IbGuide *guides, guint n) {
  IbFlow *flow = g_new(IbFlow, 1);
  *flow = (IbFlow){.carry = ib_affine_identity(),
                   .is_sound = TRUE,
                   .pins = g_array_new(FALSE, FALSE, sizeof(IbFlowPin)),
                   .has_ground = ib_texture_is_scene(textures[0]) &&
                                 (!textures[1] || ib_texture_is_scene(textures[1]))};
  gboolean is_shared = flow->has_ground && textures[1] && ib_scenery_part(flow, textures);
  if (flow->figures[0])
    register_art(flow, (const IbTexture *[]){flow->figures[0], flow->figures[1]}, guides, n);
  else if (!is_shared || n > 0)
    register_art(flow, textures, guides, n);
  return flow;
}
