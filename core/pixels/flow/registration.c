/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/registration.h"

#include "core/pixels/flow/guesses.h"

/* Keys whose spacings differ by less than this factor share one, so that equal art weighs alike. */
#define SAME_SPACING 1.2f

/* The number of nodes in a graph for trying out guesses, and for refining the best of them. */
#define COARSE_NODES 150
#define FINE_NODES 500

/* The number of annealing steps, of ARAP rounds in each step, and of ARAP rounds for a puppet
 * warp. */
#define COARSE_STEPS 16
#define FINE_STEPS 10
#define ROUNDS 2
#define PUPPET_ROUNDS 40

/* Affinities for staying unmatched. The fine one is higher: once limbs have found each other, what
 * is left over must not tear pieces off other components. */
#define COARSE_OUTLIER 0.001f
#define FINE_OUTLIER 0.01f

/* Blurs, in spacings: one for refining a registration that is nearly right, and one that spans a
 * coarse graph. */
#define NEAR_BLUR 3.0f
#define FAR_BLUR 10

/* The score above which a node is anchored where it lies, and the reduction in cost for a result
 * that starts with such nodes anchored. */
#define ANCHOR_SCORE 0.4f
#define ANCHOR_BONUS 0.06f

/* The stiffness of the pulls at the first and last steps, where an edge's is 1. Weak pulls at first
 * let the graphs keep their shape. */
#define FIRST_PULL 0.05f
#define LAST_PULL 0.6f

/* A pull gets no stronger beyond this multiple of the blur. */
#define PULL_REACH 2

/* The weight of strain in the cost, and the score that is as bad as having no match. */
#define STRAIN_COST 2.0f
#define SCORE_FLOOR 0.02f

/* A component whose nodes score less than this on average has no match. */
#define MIN_COMPONENT_SCORE 0.15f

/* About the cost between two drawings of the same thing. A guess that could not win even at this
 * cost is not tried. */
#define MIN_COST 0.15f

float ib_registration_spacing(const IbProxy *proxy) {
  return ib_regions_spacing(proxy, FINE_NODES);
}

/* Builds the graphs, but no deformations yet. */
static IbRegistration *registration_alloc(IbProxy *const proxies[2], const GArray *pins,
                                          guint nodes) {
  float spacings[] = {ib_regions_spacing(proxies[0], nodes), ib_regions_spacing(proxies[1], nodes)},
        wider = MAX(spacings[0], spacings[1]);
  gboolean share = wider < SAME_SPACING * MIN(spacings[0], spacings[1]);
  IbRegistration *registration = g_new0(IbRegistration, 1);
  for (int side = 0; side < 2; side++)
    registration->graphs[side] =
        ib_graph_new(proxies[side], share ? wider : spacings[side], pins, side);
  registration->cost = G_MAXFLOAT;
  return registration;
}

static void clear_araps(IbRegistration *registration) {
  for (int side = 0; side < 2; side++) {
    g_clear_pointer(&registration->araps[side], ib_arap_free);
    g_clear_pointer(&registration->matches[side], g_free);
  }
}

void ib_registration_free(IbRegistration *registration) {
  clear_araps(registration);
  ib_graph_free(registration->graphs[0]);
  ib_graph_free(registration->graphs[1]);
  g_free(registration);
}

/* The mean over nodes of the negative log of the match's score, plus the strain. */
static float cost_of(const IbRegistration *registration) {
  float cost = 0;
  for (int side = 0; side < 2; side++) {
    const IbGraph *graph = registration->graphs[side];
    float sum = 0, mass = 0;
    for (guint i = 0; i < graph->n_art; i++) {
      sum -= graph->nodes[i].mass * logf(registration->matches[side][i].score + SCORE_FLOOR);
      mass += graph->nodes[i].mass;
    }
    cost += (sum / mass + STRAIN_COST * ib_arap_strain(registration->araps[side])) / 2;
  }
  return cost;
}

/* Deterministic annealing: solves the transport and deforms the graphs by turns, as Chui and
 * Rangarajan (2003) do. The blur falls to one spacing, while the pulls get stiffer. */
static void anneal(IbRegistration *registration, IbTransportOptions first, int steps) {
  g_autoptr(IbTransport) transport = ib_transport_new(registration->araps);
  for (int step = 0; step < steps; step++) {
    float t = step / (steps - 1.0f), blur = powf(first.blur, 1 - t),
          pull = FIRST_PULL * powf(LAST_PULL / FIRST_PULL, t);
    ib_transport_solve(transport, (IbTransportOptions){blur, first.shape_weight, first.outlier});
    for (int side = 0; side < 2; side++) {
      IbArap *arap = registration->araps[side];
      g_autofree IbPull *pulls = ib_transport_pulls(transport, side);
      float reach = PULL_REACH * blur * registration->graphs[!side]->spacing;
      for (guint i = 0; i < arap->graph->n_art; i++)
        pulls[i].stiffness *=
            pull / hypotf(1, ib_distance(pulls[i].target, arap->positions[i]) / reach);
      ib_arap_relax(arap, pulls, ROUNDS);
    }
  }
  ib_transport_solve(transport, (IbTransportOptions){1, 0, first.outlier});
  for (int side = 0; side < 2; side++) {
    g_free(registration->matches[side]);
    registration->matches[side] = ib_transport_matches(transport, side);
  }
  registration->cost = cost_of(registration);
}

static void start_from(IbRegistration *registration, IbSimilarity transform,
                       gboolean follows_pins) {
  clear_araps(registration);
  registration->araps[0] = ib_arap_new(registration->graphs[0], transform, follows_pins);
  registration->araps[1] =
      ib_arap_new(registration->graphs[1], ib_similarity_invert(transform), follows_pins);
}

static void transfer_from(IbRegistration *registration, const IbRegistration *source) {
  clear_araps(registration);
  for (int side = 0; side < 2; side++)
    registration->araps[side] = ib_arap_transfer(source->araps[side], registration->graphs[side]);
}

/* Transfers the coarse deformation to `best` if it costs less, and returns whether it did. */
static gboolean keep_if_better(const IbRegistration *coarse, float penalty, IbRegistration *best) {
  if (best->araps[0] && coarse->cost + penalty >= best->cost)
    return FALSE;
  best->cost = coarse->cost + penalty;
  transfer_from(best, coarse);
  return TRUE;
}

/* Each guess is annealed on `trial`, but all are scored on `coarse`, which may be the same. */
static void try_guesses(IbRegistration *trial, IbRegistration *coarse, IbRegistration *best) {
  for (int side = 0; side < 2; side++)
    ib_graph_measure_nearby_mass(trial->graphs[side]);
  g_autoptr(GArray) guesses = ib_initial_guesses(trial->graphs, trial == coarse);
  for (guint i = 0; i < guesses->len; i++) {
    IbInitialGuess guess = g_array_index(guesses, IbInitialGuess, i);
    if (MIN_COST + guess.penalty >= best->cost)
      continue;
    start_from(trial, guess.transform, guess.follows_pins);
    anneal(trial, (IbTransportOptions){guess.blur, guess.shape_weight, COARSE_OUTLIER},
           COARSE_STEPS);
    if (trial != coarse) {
      transfer_from(coarse, trial);
      anneal(coarse, (IbTransportOptions){NEAR_BLUR, 0, COARSE_OUTLIER}, FINE_STEPS);
    }
    if (keep_if_better(coarse, guess.penalty, best))
      ib_initial_guesses_extend(guesses, trial->graphs, guess);
  }
}

/* Aligns the trunks, anchors every node that then has a match, and registers the rest with the
 * rest. This finds a limb that touches something in only one key, and so has a different
 * `nearby_mass`. */
static void try_unmatched_only(IbRegistration *coarse, IbRegistration *best) {
  start_from(coarse, (IbSimilarity){ib_point(1, 0), ib_arap_median_shift(best->araps[0])}, FALSE);
  g_autoptr(IbTransport) transport = ib_transport_new(coarse->araps);
  ib_transport_solve(transport, (IbTransportOptions){1, 0, 1});
  for (int side = 0; side < 2; side++) {
    g_autofree IbNodeMatch *matches = ib_transport_matches(transport, side);
    for (guint i = 0; i < coarse->graphs[side]->n_art; i++)
      coarse->araps[side]->is_anchored[i] = matches[i].score > ANCHOR_SCORE;
  }
  anneal(coarse, (IbTransportOptions){FAR_BLUR, 0, COARSE_OUTLIER}, COARSE_STEPS);
  for (int side = 0; side < 2; side++)
    memset(coarse->araps[side]->is_anchored, FALSE, coarse->graphs[side]->n_art);
  anneal(coarse, (IbTransportOptions){NEAR_BLUR / 2, 0, COARSE_OUTLIER}, FINE_STEPS);
  keep_if_better(coarse, -ANCHOR_BONUS, best);
}

/* A piece that the other key lacks is drawn to anything of its colour. This puts each component
 * that found no match back where the motion of the matched nodes takes it. */
static void release_unmatched(IbRegistration *registration, int side) {
  const IbGraph *graph = registration->graphs[side];
  IbArap *arap = registration->araps[side];
  g_autofree float *surplus = g_new0(float, graph->n_components);
  IbFit fit = {0};
  for (guint i = 0; i < graph->n_art; i++) {
    float score = registration->matches[side][i].score, mass = graph->nodes[i].mass;
    surplus[graph->nodes[i].component] += mass * (score - MIN_COMPONENT_SCORE);
    ib_fit_add(&fit, graph->nodes[i].at, arap->positions[i], mass * score);
  }
  gboolean any_matches = FALSE;
  for (guint c = 0; c < graph->n_components; c++)
    any_matches |= surplus[c] > 0;
  IbSimilarity whole = ib_fit_solve(&fit, ib_point(1, 0), graph->spacing);
  for (guint i = 0; any_matches && i < graph->n_art; i++)
    if (surplus[graph->nodes[i].component] < 0) {
      arap->positions[i] = ib_similarity_apply(whole, graph->nodes[i].at);
      arap->rotations[i] = whole.turn;
      registration->matches[side][i].score = 0;
    }
}

static IbRegistration *register_puppet(const IbProxy *proxy, const GArray *pins) {
  IbRegistration *registration = g_new0(IbRegistration, 1);
  registration->graphs[0] = ib_graph_new(proxy, ib_registration_spacing(proxy), pins, 0);
  registration->araps[0] = ib_arap_new(registration->graphs[0], ib_similarity_identity(), TRUE);
  ib_arap_relax(registration->araps[0], NULL, PUPPET_ROUNDS);
  return registration;
}

/* Anneals from the start with a narrow blur and with a wide one, which lets a limb bend. */
static void try_start(IbRegistration *coarse, IbSimilarity start, IbRegistration *best) {
  static const float blurs[] = {NEAR_BLUR / 2, FAR_BLUR / 2.0f};
  for (guint i = 0; i < G_N_ELEMENTS(blurs); i++) {
    start_from(coarse, start, FALSE);
    anneal(coarse, (IbTransportOptions){blurs[i], 0, COARSE_OUTLIER}, COARSE_STEPS);
    keep_if_better(coarse, 0, best);
  }
}

static void search(IbProxy *const proxies[2], const GArray *pins, IbRegistration *coarse,
                   IbRegistration *best) {
  try_guesses(coarse, coarse, best);
  g_autoptr(IbProxy) first = ib_proxy_filled(proxies[0]);
  g_autoptr(IbProxy) second = ib_proxy_filled(proxies[1]);
  if (first && second) {
    g_autoptr(IbRegistration) filled =
        registration_alloc((IbProxy *[]){first, second}, pins, COARSE_NODES);
    try_guesses(filled, coarse, best);
  }
  try_unmatched_only(coarse, best);
}

IbRegistration *ib_registration_new(IbProxy *const proxies[2], const GArray *pins,
                                    const IbSimilarity *start) {
  if (!proxies[1])
    return register_puppet(proxies[0], pins);

  IbRegistration *registration = registration_alloc(proxies, pins, FINE_NODES);
  g_autoptr(IbRegistration) coarse = registration_alloc(proxies, pins, COARSE_NODES);
  if (start)
    try_start(coarse, *start, registration);
  else
    search(proxies, pins, coarse, registration);
  anneal(registration, (IbTransportOptions){NEAR_BLUR, 0, FINE_OUTLIER}, FINE_STEPS);
  for (int side = 0; side < 2; side++)
    release_unmatched(registration, side);
  return registration;
}
