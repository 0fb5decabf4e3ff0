/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/flow/fitting.h"

/* Nodes in a net for trying out first guesses, and for working out the best of them. */
#define ROUGH_NODES 150
#define FINE_NODES 600

/* Keys whose spacings differ by less than this factor share one, so that equal art weighs alike. */
#define SAME_SPACING 1.4f

/* Spacings within which art starts out with a pin, whatever the guess. */
#define PIN_REACH 1.5f

#define PUPPET_ROUNDS 40

/* Blurs to start from: in spacings, and for the wide one as a share of the drawing's radius. A
 * narrow start keeps what is near in place, and a wide one finds what is not. */
#define NARROW_BLUR 1.5f
#define WIDE_BLUR 0.5f
#define FINE_BLUR 2.5f

/* Times that the art is shared out, and that each net then gives way. */
#define ROUGH_STEPS 16
#define FINE_STEPS 10
#define ROUNDS 2

/* How firmly the art pulls, against a link. Nets that are stiff at first keep their shape. */
#define FIRST_PULL 0.05f
#define LAST_PULL 0.5f

/* Blurs beyond which a pull gets no stronger. */
#define PULL_REACH 2

/* What strain costs against a poor partner, and what a guess does for a shift and for each eighth
 * of a turn, so that the least motion wins among equals. */
#define STRAIN_COST 2
#define SHIFT_PENALTY 0.01f
#define TURN_PENALTY 0.06f

typedef struct {
  IbSimilarity place;
  float blur;      /* to start from, in spacings */
  float penalty;   /* for moving more than is needed */
  gboolean is_led; /* all of the art goes with the pins, and not just what is near them */
} Guess;

float ib_fitting_spacing(const IbStudy *study) {
  return ib_regions_spacing(study, FINE_NODES);
}

static void make_nets(IbStudy *const studies[2], const GArray *pins, guint nodes, IbNet *nets[2]) {
  float spacings[] = {ib_regions_spacing(studies[0], nodes), ib_regions_spacing(studies[1], nodes)},
        wider = MAX(spacings[0], spacings[1]);
  gboolean share = wider < SAME_SPACING * MIN(spacings[0], spacings[1]);
  for (int side = 0; side < 2; side++)
    nets[side] = ib_net_new(studies[side], share ? wider : spacings[side], pins, side);
}

static void clear_bends(IbFitting *fitting) {
  for (int side = 0; side < 2; side++) {
    g_clear_pointer(&fitting->bends[side], ib_bend_free);
    g_clear_pointer(&fitting->partners[side], g_free);
  }
}

void ib_fitting_free(IbFitting *fitting) {
  clear_bends(fitting);
  ib_net_free(fitting->nets[0]);
  ib_net_free(fitting->nets[1]);
  g_free(fitting);
}

/* The blur falls to one spacing, while the pull of the art grows. */
static void anneal(IbFitting *fitting, float first_blur, int steps) {
  g_autoptr(IbTransport) transport = ib_transport_new(fitting->bends);
  for (int step = 0; step < steps; step++) {
    float t = step / (steps - 1.0f), blur = powf(first_blur, 1 - t);
    ib_transport_solve(transport, blur);
    for (int side = 0; side < 2; side++) {
      IbBend *bend = fitting->bends[side];
      g_autofree IbPull *pulls = ib_transport_pulls(transport, side);
      float reach = PULL_REACH * blur * fitting->nets[!side]->spacing;
      for (guint i = 0; i < bend->net->n_art; i++)
        pulls[i].firmness *= FIRST_PULL * powf(LAST_PULL / FIRST_PULL, t) /
                             hypotf(1, ib_distance(pulls[i].target, bend->places[i]) / reach);
      ib_bend_relax(bend, pulls, ROUNDS);
    }
  }
  ib_transport_solve(transport, 1);
  for (int side = 0; side < 2; side++)
    fitting->partners[side] = ib_transport_partners(transport, side);
}

/* For each node, on average: how poor its partner is, and how strained its links. */
static float cost_of(const IbFitting *fitting) {
  float cost = 0;
  for (int side = 0; side < 2; side++) {
    const IbNet *net = fitting->nets[side];
    float sum = 0, mass = 0;
    for (guint i = 0; i < net->n_art; i++) {
      sum -= net->nodes[i].mass * logf(fitting->partners[side][i].likeness + 0.02f);
      mass += net->nodes[i].mass;
    }
    cost += (sum / mass + STRAIN_COST * ib_bend_strain(fitting->bends[side])) / 2;
  }
  return cost;
}

static IbFit spread_of(const IbNet *net) {
  IbFit fit = {0};
  for (guint i = 0; i < net->n_art; i++)
    ib_fit_add(&fit, net->nodes[i].at, net->nodes[i].at, net->nodes[i].mass);
  return fit;
}

static GArray *guesses_for(IbNet *const nets[2]) {
  GArray *guesses = g_array_new(FALSE, FALSE, sizeof(Guess));
  IbFit spreads[] = {spread_of(nets[0]), spread_of(nets[1])};
  IbPoint from = ib_fit_centre(&spreads[0], 0), to = ib_fit_centre(&spreads[1], 0);
  float radii[] = {ib_fit_radius(&spreads[0]) + nets[0]->spacing,
                   ib_fit_radius(&spreads[1]) + nets[1]->spacing},
        scale = radii[1] / radii[0], wide = MAX(WIDE_BLUR * radii[0] / nets[0]->spacing, 2);
  IbSimilarity shift = ib_similarity_through(ib_point(1, 0), from, to);
  Guess plain[] = {{ib_similarity_identity(), NARROW_BLUR, 0, FALSE},
                   {ib_similarity_identity(), wide, 0, FALSE},
                   {shift, NARROW_BLUR, SHIFT_PENALTY, FALSE}};
  g_array_append_vals(guesses, plain, G_N_ELEMENTS(plain));
  if (nets[0]->n > nets[0]->n_art)
    g_array_prepend_vals(guesses, &(Guess){shift, NARROW_BLUR, 0, TRUE}, 1);
  for (int eighth = -3; eighth <= 4; eighth++) {
    Guess turned = {ib_similarity_through(ib_polar(scale, eighth * IB_PI / 4), from, to), wide,
                    SHIFT_PENALTY + TURN_PENALTY * abs(eighth), FALSE};
    g_array_append_val(guesses, turned);
  }
  return guesses;
}

static void lay(IbFitting *fitting, Guess guess) {
  float reach = guess.is_led ? G_MAXFLOAT : PIN_REACH;
  clear_bends(fitting);
  fitting->bends[0] = ib_bend_new(fitting->nets[0], guess.place, reach);
  fitting->bends[1] = ib_bend_new(fitting->nets[1], ib_similarity_invert(guess.place), reach);
}

IbFitting *ib_fitting_new(IbStudy *const studies[2], const GArray *pins) {
  IbFitting *fitting = g_new0(IbFitting, 1);
  if (!studies[1]) {
    fitting->nets[0] = ib_net_new(studies[0], ib_fitting_spacing(studies[0]), pins, 0);
    fitting->bends[0] = ib_bend_new(fitting->nets[0], ib_similarity_identity(), G_MAXFLOAT);
    ib_bend_relax(fitting->bends[0], NULL, PUPPET_ROUNDS);
    return fitting;
  }

  g_autoptr(IbFitting) rough = g_new0(IbFitting, 1);
  make_nets(studies, pins, ROUGH_NODES, rough->nets);
  make_nets(studies, pins, FINE_NODES, fitting->nets);
  g_autoptr(GArray) guesses = guesses_for(rough->nets);
  float least = G_MAXFLOAT;
  for (guint i = 0; i < guesses->len; i++) {
    Guess guess = g_array_index(guesses, Guess, i);
    if (guess.penalty >= least)
      continue;
    lay(rough, guess);
    anneal(rough, guess.blur, ROUGH_STEPS);
    float cost = cost_of(rough) + guess.penalty;
    if (cost >= least)
      continue;
    least = cost;
    clear_bends(fitting);
    for (int side = 0; side < 2; side++)
      fitting->bends[side] = ib_bend_transfer(rough->bends[side], fitting->nets[side]);
  }
  anneal(fitting, FINE_BLUR, FINE_STEPS);
  fitting->cost = cost_of(fitting);
  return fitting;
}
