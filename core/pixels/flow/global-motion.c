/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/global-motion.h"

/* A node that moves less than this many spacings counts as still. */
#define STILL_DISTANCE 0.7f

/* If this share of the art is still, there is no global motion. */
#define STILL_SHARE 0.2f

/* A rotation and scale must leave less than this share of the error that a translation leaves. */
#define MAX_ERROR_RATIO 0.5f

IbSimilarity ib_estimate_global_motion(const IbRegistration *registration) {
  const IbGraph *graph = registration->graphs[0];
  const IbArap *arap = registration->araps[0];
  IbFit fit = {0};
  IbPoint mean_turn = ib_point(0, 0);
  float still = 0;
  for (guint i = 0; i < graph->n_art; i++) {
    const IbGraphNode *node = &graph->nodes[i];
    ib_fit_add(&fit, node->at, arap->positions[i], node->mass);
    mean_turn = ib_step(mean_turn, arap->rotations[i], node->mass);
    if (ib_distance(node->at, arap->positions[i]) < STILL_DISTANCE * graph->spacing)
      still += node->mass;
  }
  if (still >= STILL_SHARE * fit.weight)
    return ib_similarity_identity();

  IbSimilarity turned = ib_fit_solve(&fit, ib_point(1, 0), graph->spacing / 10);
  /* Whole pixels keep pixel art on its grid. */
  IbPoint shift = ib_arap_median_shift(arap);
  IbSimilarity shifted = {ib_point(1, 0), ib_point(roundf(shift.x), roundf(shift.y))};
  /* Two marks that swap places fit a half turn, but neither has rotated. */
  gboolean is_shared = ib_distance(ib_scale(mean_turn, 1 / fit.weight), turned.turn) <
                       MAX_ERROR_RATIO * ib_distance(ib_point(1, 0), turned.turn);
  return is_shared && ib_fit_error(&fit, turned) + STILL_DISTANCE * graph->spacing <
                          MAX_ERROR_RATIO * ib_fit_error(&fit, shifted)
             ? turned
             : shifted;
}
