/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/refine-lattices.h"

#include "core/pixels/flow/optical-flow.h"

/* Two points that coincide halfway match if their displacements differ by less than this multiple
 * of the reach. Otherwise they are only passing each other. */
#define MAX_DRIFT 2

/* Rounds of averaging between neighbouring vertices. */
#define DIFFUSION_ROUNDS 2

/* The offset from a vertex to its match on the other lattice. */
typedef struct {
  IbPoint halfway;
  IbTrajectory drift; /* at each sample, the offset minus `halfway`, times `confidence` */
  float confidence;   /* near 0 if there is no match, or it is only passing by */
} Residual;

/* Where the other side shows what this one shows at `position`. The flow is indexed by the point
 * midway between the two, which is found by fixed-point iteration. */
static IbPoint corresponding_point(const IbOpticalFlow *flow, int side, IbPoint position) {
  float sign = side ? -1 : 1;
  IbPoint v = ib_optical_flow_at(flow, position);
  for (int step = 0; step < 8; step++)
    v = ib_lerp(v, ib_optical_flow_at(flow, ib_step(position, v, sign)), 0.6f);
  return ib_step(position, v, 2 * sign);
}

static Residual residual_at(const IbHalfway *halfway, const IbOpticalFlow *flow, int side,
                            guint vertex, float reach) {
  IbPoint position = halfway->positions[side][vertex],
          there = corresponding_point(flow, side, position);
  Residual residual = {.halfway = ib_scale(ib_sub(there, position), halfway->pixel_size)};
  IbTrajectory drift;
  if (!ib_halfway_trajectory(halfway, !side, there, &drift))
    return residual;
  ib_trajectory_add(&drift, &ib_lattice_vertex(halfway->lattices[side], vertex)->trajectory, -1);
  for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++)
    drift.at[k] = ib_sub(drift.at[k], residual.halfway);
  residual.confidence = 1 - ib_ramp(MAX_DRIFT * reach, 2 * MAX_DRIFT * reach,
                                    ib_norm(ib_trajectory_displacement(&drift)));
  ib_trajectory_add(&residual.drift, &drift, residual.confidence);
  return residual;
}

/* Gives vertices with no match the drift of their neighbours. */
static void diffuse(const IbLattice *lattice, Residual *residuals) {
  g_autofree Residual *sums = g_new0(Residual, lattice->vertices->len);
  for (guint i = 0; i < lattice->cells->len; i++) {
    const guint *vertices = ib_lattice_cell(lattice, i)->vertices;
    Residual mean = {0};
    for (int k = 0; k < 4; k++) {
      ib_trajectory_add(&mean.drift, &residuals[vertices[k]].drift, 1 / 16.0f);
      mean.confidence += residuals[vertices[k]].confidence / 16;
    }
    for (int k = 0; k < 4; k++) {
      ib_trajectory_add(&sums[vertices[k]].drift, &mean.drift, 1);
      sums[vertices[k]].confidence += mean.confidence;
    }
  }
  for (guint i = 0; i < lattice->vertices->len; i++) {
    residuals[i].drift = sums[i].drift;
    residuals[i].confidence = sums[i].confidence;
  }
}

static Residual *residuals_of(const IbHalfway *halfway, const IbOpticalFlow *flow, int side,
                              float reach) {
  const IbLattice *lattice = halfway->lattices[side];
  Residual *residuals = g_new(Residual, lattice->vertices->len);
  for (guint i = 0; i < lattice->vertices->len; i++)
    residuals[i] = residual_at(halfway, flow, side, i, reach);
  for (int round = 0; round < DIFFUSION_ROUNDS; round++)
    diffuse(lattice, residuals);
  return residuals;
}

/* Each side takes a share of the residual that grows with the time from its own key, so matching
 * points end up on one trajectory. */
static void correct_trajectories(IbLattice *lattice, int side, const Residual *residuals) {
  for (guint i = 0; i < lattice->vertices->len; i++)
    for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++) {
      IbPoint *at = &ib_lattice_vertex(lattice, i)->trajectory.at[k],
              residual = ib_step(residuals[i].halfway, residuals[i].drift.at[k],
                                 1 / MAX(residuals[i].confidence, 0.1f));
      *at = ib_step(*at, residual, fabsf(ib_trajectory_time(k) - side));
    }
}

void ib_lattices_refine(IbLattice *const lattices[2], IbProxy *const proxies[2], float reach) {
  g_autoptr(IbHalfway) halfway = ib_halfway_new(lattices, proxies);
  g_autoptr(IbOpticalFlow) flow =
      ib_optical_flow_new(halfway->pictures, reach / halfway->pixel_size);
  g_autofree Residual *first = residuals_of(halfway, flow, 0, reach);
  g_autofree Residual *second = residuals_of(halfway, flow, 1, reach);
  correct_trajectories(lattices[0], 0, first);
  correct_trajectories(lattices[1], 1, second);
}
