/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"

/* The one cost by which a correspondence of points, and the motion that it implies, is judged. It
 * serves for a single stroke and for a whole drawing:
 *
 *     (misfit + noise) * (base + deformation + turning)
 *
 * The misfit is what no smooth warp explains, so it is near 0 only if one key really is the other,
 * moved or bent. An exact copy therefore wins at any angle, while unlike shapes stay upright. Among
 * explanations that are all exact, as for an ellipse, the one that changes least wins. Distances
 * are shares of the shape's radius, and its position and size do not count. */

/* The misfit that even two drawings of one shape have. */
#define IB_MISFIT_NOISE 0.03f

/* What the cost needs of a list of pairs of points. */
typedef struct {
  IbPoint centres[2];
  /* Second moments about those: the first key's, its x and y times the second key's points, and
   * the second key's. */
  float xx, xy, yy;
  IbPoint x_to, y_to;
  float to_to;
  float misfit;
} IbScore;

/* If `is_line`, the points follow each other along a contour, and its tangents count too. */
IbScore ib_score_new(const IbPoint *from, const IbPoint *to, guint n, gboolean is_line);

/* What is left to explain once the first key has been through a linear map. */
typedef struct {
  float turn;             /* radians: the best further rotation */
  float turned, unturned; /* the deformation with that rotation, and without it */
} IbResidual;

IbResidual ib_score_residual(const IbScore *score, IbAffine map);

/* The cost under that map. Each radian of rotation that is left costs `turn_weight` times the
 * usual. `angle` is counted as more rotation, and so can put a price on the map itself. */
float ib_score_cost(const IbScore *score, IbAffine map, float turn_weight, float angle);

/* A rotation is made only if it leaves less than this share of the deformation, and little in all.
 */
#define IB_CLEAR_TURN 0.5f
#define IB_MOST_TURNED 0.4f

static inline gboolean ib_residual_turns(IbResidual residual) {
  return residual.unturned > IB_MISFIT_NOISE &&
         residual.turned < MIN(IB_CLEAR_TURN * residual.unturned, IB_MOST_TURNED);
}
