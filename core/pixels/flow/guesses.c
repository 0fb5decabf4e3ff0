/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/guesses.h"

/* Blurs for the transport. The narrow one, in spacings, keeps nearby matches in place. The wide
 * one, as a share of the drawing's radius, finds distant matches. */
#define NARROW_BLUR 1.5f
#define WIDE_BLUR 0.5f

/* With this shape weight, a hand finds a hand wherever it is, unless it touches something. */
#define STRICT_SHAPE 20

/* Penalties for a translation, and for each eighth of a turn. */
#define SHIFT_PENALTY 0.01f
#define TURN_PENALTY 0.06f

/* A rotation and scale whose complex factor is nearer to 1 than this counts as none. */
#define MIN_TURN 0.1f

static IbFit spread_of(const IbGraph *graph) {
  IbFit fit = {0};
  for (guint i = 0; i < graph->n_art; i++)
    ib_fit_add(&fit, graph->nodes[i].at, graph->nodes[i].at, graph->nodes[i].mass);
  return fit;
}

GArray *ib_initial_guesses(IbGraph *const graphs[2], gboolean with_rotations) {
  IbFit spreads[] = {spread_of(graphs[0]), spread_of(graphs[1])};
  IbPoint from = ib_fit_centre(&spreads[0], 0), to = ib_fit_centre(&spreads[1], 0);
  float radii[] = {ib_fit_radius(&spreads[0]) + graphs[0]->spacing,
                   ib_fit_radius(&spreads[1]) + graphs[1]->spacing},
        wide = MAX(WIDE_BLUR * radii[0] / graphs[0]->spacing, 2 * NARROW_BLUR);
  IbSimilarity shift = ib_similarity_through(ib_point(1, 0), from, to);

  GArray *guesses = g_array_new(FALSE, FALSE, sizeof(IbInitialGuess));
  if (graphs[0]->n > graphs[0]->n_art)
    g_array_append_vals(guesses, &(IbInitialGuess){shift, NARROW_BLUR, .follows_pins = TRUE}, 1);
  IbInitialGuess upright[] = {
      {ib_similarity_identity(), NARROW_BLUR, .penalty = 0},
      {shift, NARROW_BLUR, .penalty = SHIFT_PENALTY},
      {shift, wide, STRICT_SHAPE, .penalty = SHIFT_PENALTY},
      {shift, wide / 2, STRICT_SHAPE / 2.0f, .penalty = SHIFT_PENALTY},
  };
  g_array_append_vals(guesses, upright, G_N_ELEMENTS(upright));
  for (int i = 0; with_rotations && i < 8; i++) {
    int eighths = i % 2 ? (i + 1) / 2 : -i / 2;
    IbPoint turn = ib_polar(radii[1] / radii[0], eighths * IB_PI / 4);
    IbInitialGuess guess = {ib_similarity_through(turn, from, to), wide,
                            .penalty = SHIFT_PENALTY + TURN_PENALTY * abs(eighths)};
    g_array_append_val(guesses, guess);
  }
  return guesses;
}

void ib_initial_guesses_extend(GArray *guesses, IbGraph *const graphs[2], IbInitialGuess best) {
  if (best.shape_weight > 0 || ib_distance(best.transform.turn, ib_point(1, 0)) < MIN_TURN)
    return;
  IbFit spread = spread_of(graphs[0]);
  IbPoint from = ib_fit_centre(&spread, 0), to = ib_similarity_apply(best.transform, from);
  for (int sixteenths = -1; sixteenths <= 1; sixteenths++) {
    IbPoint turn = ib_mul(best.transform.turn, ib_polar(1, sixteenths * IB_PI / 8));
    IbInitialGuess guess = {ib_similarity_through(turn, from, to), best.blur / 2,
                            STRICT_SHAPE / 2.0f,
                            .penalty = best.penalty + TURN_PENALTY * abs(sixteenths) / 2};
    g_array_append_val(guesses, guess);
  }
}
