/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/meet.h"

#include "core/pixels/flow/optical-flow.h"

/* Reaches by which two points that meet halfway may be apart at the keys, and still be partners. */
#define PASSING 2

/* Rounds of averaging between neighbouring knots. */
#define SPREADING 2

/* How far a knot is from its partner. */
typedef struct {
  IbPoint halfway;
  IbTrajectory drift; /* from that, at each station, times the trust */
  float trust;        /* near 0 if there is no partner, or it is only passing by */
} Gap;

/* Where the other side has what this one has at `place`. */
static IbPoint across(const IbOpticalFlow *slip, int side, IbPoint place) {
  float sign = side ? -1 : 1;
  IbPoint v = ib_optical_flow_at(slip, place);
  for (int step = 0; step < 8; step++)
    v = ib_lerp(v, ib_optical_flow_at(slip, ib_step(place, v, sign)), 0.6f);
  return ib_step(place, v, 2 * sign);
}

static Gap gap_at(const IbHalfway *halfway, const IbOpticalFlow *slip, int side, guint knot,
                  float reach) {
  IbPoint place = halfway->places[side][knot], there = across(slip, side, place);
  Gap gap = {.halfway = ib_scale(ib_sub(there, place), halfway->pixel)};
  IbTrajectory drift;
  if (!ib_halfway_trajectory(halfway, !side, there, &drift))
    return gap;
  ib_trajectory_add(&drift, &ib_lattice_knot(halfway->lattices[side], knot)->track, -1);
  for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++)
    drift.at[k] = ib_sub(drift.at[k], gap.halfway);
  gap.trust =
      1 - ib_ramp(PASSING * reach, 2 * PASSING * reach, ib_norm(ib_trajectory_travel(&drift)));
  ib_trajectory_add(&gap.drift, &drift, gap.trust);
  return gap;
}

/* Gives knots with no partner the drift of their neighbours. */
static void spread(const IbLattice *lattice, Gap *gaps) {
  g_autofree Gap *sums = g_new0(Gap, lattice->knots->len);
  for (guint i = 0; i < lattice->cells->len; i++) {
    const guint *knots = ib_lattice_cell(lattice, i)->knots;
    Gap mean = {0};
    for (int k = 0; k < 4; k++) {
      ib_trajectory_add(&mean.drift, &gaps[knots[k]].drift, 1 / 16.0f);
      mean.trust += gaps[knots[k]].trust / 16;
    }
    for (int k = 0; k < 4; k++) {
      ib_trajectory_add(&sums[knots[k]].drift, &mean.drift, 1);
      sums[knots[k]].trust += mean.trust;
    }
  }
  for (guint i = 0; i < lattice->knots->len; i++) {
    gaps[i].drift = sums[i].drift;
    gaps[i].trust = sums[i].trust;
  }
}

static Gap *gaps_of(const IbHalfway *halfway, const IbOpticalFlow *slip, int side, float reach) {
  const IbLattice *lattice = halfway->lattices[side];
  Gap *gaps = g_new(Gap, lattice->knots->len);
  for (guint i = 0; i < lattice->knots->len; i++)
    gaps[i] = gap_at(halfway, slip, side, i, reach);
  for (int round = 0; round < SPREADING; round++)
    spread(lattice, gaps);
  return gaps;
}

/* Each side goes as much of the way as it is far from its own key, so the two get one track. */
static void close_gaps(IbLattice *lattice, int side, const Gap *gaps) {
  for (guint i = 0; i < lattice->knots->len; i++)
    for (int k = 0; k < IB_TRAJECTORY_SAMPLES; k++) {
      IbPoint *at = &ib_lattice_knot(lattice, i)->track.at[k],
              gap = ib_step(gaps[i].halfway, gaps[i].drift.at[k], 1 / MAX(gaps[i].trust, 0.1f));
      *at = ib_step(*at, gap, fabsf(ib_trajectory_time(k) - side));
    }
}

void ib_lattices_meet(IbLattice *const lattices[2], IbProxy *const studies[2], float reach) {
  g_autoptr(IbHalfway) halfway = ib_halfway_new(lattices, studies);
  g_autoptr(IbOpticalFlow) slip = ib_optical_flow_new(halfway->pictures, reach / halfway->pixel);
  g_autofree Gap *first = gaps_of(halfway, slip, 0, reach);
  g_autofree Gap *second = gaps_of(halfway, slip, 1, reach);
  close_gaps(lattices[0], 0, first);
  close_gaps(lattices[1], 1, second);
}
