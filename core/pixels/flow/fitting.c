/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/fitting.h"

#include "core/pixels/flow/guesses.h"

/* Keys whose spacings differ by less than this factor share one, so that equal art weighs alike. */
#define SAME_SPACING 1.2f

/* Nodes in a net for trying out guesses, and for working out the best of them. */
#define ROUGH_NODES 150
#define FINE_NODES 500

/* Times that the art is shared out, and that each net then gives way. */
#define ROUGH_STEPS 16
#define FINE_STEPS 10
#define ROUNDS 2
#define PUPPET_ROUNDS 40

/* Affinities for staying unmatched. Once limbs have found each other, what is left over must not
 * tear pieces off other marks. */
#define ROUGH_ALONE 0.001f
#define FINE_ALONE 0.01f

/* Spacings: the blur from which a fitting that is nearly right is taken further, and one that spans
 * a rough net. */
#define NEAR_BLUR 3.0f
#define FAR_BLUR 10

/* The likeness from which art has a partner where it lies, and the cost that it is worth to keep
 * all such art in place. */
#define HELD_LIKENESS 0.4f
#define HELD_BONUS 0.06f

/* How firmly the art pulls, against a link. Nets that are stiff at first keep their shape. */
#define FIRST_PULL 0.05f
#define LAST_PULL 0.6f

/* Blurs beyond which a pull gets no stronger. */
#define PULL_REACH 2

/* What strain costs against a poor partner, and the likeness that is as poor as none. */
#define STRAIN_COST 2.0f
#define NO_LIKENESS 0.02f

/* About what is left between two drawings of one thing. A guess that could not win even so is not
 * tried. */
#define LEAST_COST 0.15f

float ib_fitting_spacing(const IbProxy *study) {
  return ib_regions_spacing(study, FINE_NODES);
}

/* With nets, but no bends yet. */
static IbFitting *fitting_new(IbProxy *const studies[2], const GArray *pins, guint nodes) {
  float spacings[] = {ib_regions_spacing(studies[0], nodes), ib_regions_spacing(studies[1], nodes)},
        wider = MAX(spacings[0], spacings[1]);
  gboolean share = wider < SAME_SPACING * MIN(spacings[0], spacings[1]);
  IbFitting *fitting = g_new0(IbFitting, 1);
  for (int side = 0; side < 2; side++)
    fitting->nets[side] = ib_graph_new(studies[side], share ? wider : spacings[side], pins, side);
  fitting->cost = G_MAXFLOAT;
  return fitting;
}

static void clear_bends(IbFitting *fitting) {
  for (int side = 0; side < 2; side++) {
    g_clear_pointer(&fitting->bends[side], ib_arap_free);
    g_clear_pointer(&fitting->partners[side], g_free);
  }
}

void ib_fitting_free(IbFitting *fitting) {
  clear_bends(fitting);
  ib_graph_free(fitting->nets[0]);
  ib_graph_free(fitting->nets[1]);
  g_free(fitting);
}

/* For each node, on average: how poor its partner is, and how strained its links. */
static float cost_of(const IbFitting *fitting) {
  float cost = 0;
  for (int side = 0; side < 2; side++) {
    const IbGraph *net = fitting->nets[side];
    float sum = 0, mass = 0;
    for (guint i = 0; i < net->n_art; i++) {
      sum -= net->nodes[i].mass * logf(fitting->partners[side][i].likeness + NO_LIKENESS);
      mass += net->nodes[i].mass;
    }
    cost += (sum / mass + STRAIN_COST * ib_arap_strain(fitting->bends[side])) / 2;
  }
  return cost;
}

/* Shares the art out and bends the nets by turns, as Chui and Rangarajan (2003) do. The blur falls
 * to one spacing, while the pull of the art grows. */
static void anneal(IbFitting *fitting, IbTransportTerms first, int steps) {
  g_autoptr(IbTransport) transport = ib_transport_new(fitting->bends);
  for (int step = 0; step < steps; step++) {
    float t = step / (steps - 1.0f), blur = powf(first.blur, 1 - t),
          pull = FIRST_PULL * powf(LAST_PULL / FIRST_PULL, t);
    ib_transport_solve(transport, (IbTransportTerms){blur, first.build, first.alone});
    for (int side = 0; side < 2; side++) {
      IbArap *bend = fitting->bends[side];
      g_autofree IbPull *pulls = ib_transport_pulls(transport, side);
      float reach = PULL_REACH * blur * fitting->nets[!side]->spacing;
      for (guint i = 0; i < bend->net->n_art; i++)
        pulls[i].firmness *=
            pull / hypotf(1, ib_distance(pulls[i].target, bend->places[i]) / reach);
      ib_arap_relax(bend, pulls, ROUNDS);
    }
  }
  ib_transport_solve(transport, (IbTransportTerms){1, 0, first.alone});
  for (int side = 0; side < 2; side++) {
    g_free(fitting->partners[side]);
    fitting->partners[side] = ib_transport_partners(transport, side);
  }
  fitting->cost = cost_of(fitting);
}

static void lay(IbFitting *fitting, IbSimilarity place, gboolean is_led) {
  clear_bends(fitting);
  fitting->bends[0] = ib_arap_new(fitting->nets[0], place, is_led);
  fitting->bends[1] = ib_arap_new(fitting->nets[1], ib_similarity_invert(place), is_led);
}

static void adopt(IbFitting *fitting, const IbFitting *model) {
  clear_bends(fitting);
  for (int side = 0; side < 2; side++)
    fitting->bends[side] = ib_arap_transfer(model->bends[side], fitting->nets[side]);
}

/* `best` takes the rough fitting over if that beats what it has. */
static gboolean offer(const IbFitting *rough, float penalty, IbFitting *best) {
  if (best->bends[0] && rough->cost + penalty >= best->cost)
    return FALSE;
  best->cost = rough->cost + penalty;
  adopt(best, rough);
  return TRUE;
}

/* Guesses are worked out on `trial`, but all judged on `rough`, which may be the same. */
static void try_guesses(IbFitting *trial, IbFitting *rough, IbFitting *best) {
  for (int side = 0; side < 2; side++)
    ib_graph_weigh_bulks(trial->nets[side]);
  g_autoptr(GArray) guesses = ib_flow_guesses(trial->nets, trial == rough);
  for (guint i = 0; i < guesses->len; i++) {
    IbFlowGuess guess = g_array_index(guesses, IbFlowGuess, i);
    if (LEAST_COST + guess.penalty >= best->cost)
      continue;
    lay(trial, guess.place, guess.is_led);
    anneal(trial, (IbTransportTerms){guess.blur, guess.build, ROUGH_ALONE}, ROUGH_STEPS);
    if (trial != rough) {
      adopt(rough, trial);
      anneal(rough, (IbTransportTerms){NEAR_BLUR, 0, ROUGH_ALONE}, FINE_STEPS);
    }
    if (offer(rough, guess.penalty, best))
      ib_flow_guesses_follow_up(guesses, trial->nets, guess);
  }
}

/* Lays the trunks on each other, holds all that then has a partner, and lets the rest look for the
 * rest. This finds a limb that touches something in one key, and so differs in build. */
static void try_leftovers(IbFitting *rough, IbFitting *best) {
  lay(rough, (IbSimilarity){ib_point(1, 0), ib_arap_shift(best->bends[0])}, FALSE);
  g_autoptr(IbTransport) transport = ib_transport_new(rough->bends);
  ib_transport_solve(transport, (IbTransportTerms){1, 0, 1});
  for (int side = 0; side < 2; side++) {
    g_autofree IbPartner *partners = ib_transport_partners(transport, side);
    for (guint i = 0; i < rough->nets[side]->n_art; i++)
      rough->bends[side]->is_held[i] = partners[i].likeness > HELD_LIKENESS;
  }
  anneal(rough, (IbTransportTerms){FAR_BLUR, 0, ROUGH_ALONE}, ROUGH_STEPS);
  for (int side = 0; side < 2; side++)
    memset(rough->bends[side]->is_held, FALSE, rough->nets[side]->n_art);
  anneal(rough, (IbTransportTerms){NEAR_BLUR / 2, 0, ROUGH_ALONE}, FINE_STEPS);
  offer(rough, -HELD_BONUS, best);
}

static IbFitting *puppet_of(const IbProxy *study, const GArray *pins) {
  IbFitting *fitting = g_new0(IbFitting, 1);
  fitting->nets[0] = ib_graph_new(study, ib_fitting_spacing(study), pins, 0);
  fitting->bends[0] = ib_arap_new(fitting->nets[0], ib_similarity_identity(), TRUE);
  ib_arap_relax(fitting->bends[0], NULL, PUPPET_ROUNDS);
  return fitting;
}

IbFitting *ib_fitting_new(IbProxy *const studies[2], const GArray *pins) {
  if (!studies[1])
    return puppet_of(studies[0], pins);

  IbFitting *fitting = fitting_new(studies, pins, FINE_NODES);
  g_autoptr(IbFitting) rough = fitting_new(studies, pins, ROUGH_NODES);
  try_guesses(rough, rough, fitting);

  g_autoptr(IbProxy) first = ib_proxy_filled(studies[0]);
  g_autoptr(IbProxy) second = ib_proxy_filled(studies[1]);
  if (first && second) {
    g_autoptr(IbFitting) solid = fitting_new((IbProxy *[]){first, second}, pins, ROUGH_NODES);
    try_guesses(solid, rough, fitting);
  }
  try_leftovers(rough, fitting);
  anneal(fitting, (IbTransportTerms){NEAR_BLUR, 0, FINE_ALONE}, FINE_STEPS);
  return fitting;
}
