/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/mls-warp.h"

/* The whole drawing's turn and scale count as a witness this many reaches across. */
#define STIFFNESS 0.5f

/* Witnesses heard for each point. Those further off would hardly count. */
#define NEIGHBOURS 20

struct IbMlsWarp {
  IbControlPair *witnesses;
  IbPointTree *tree;
  float reach;
  IbSimilarity fallback, overall;
};

IbMlsWarp *ib_mls_warp_new(IbControlPair *witnesses, guint n, float reach, IbSimilarity fallback) {
  GArray *centres = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  IbFit all = {0};
  for (guint i = 0; i < n; i++)
    if (witnesses[i].weight > 0) {
      IbTreePoint centre = {witnesses[i].centre, i};
      g_array_append_val(centres, centre);
      ib_fit_merge(&all, &witnesses[i].fit, witnesses[i].weight);
    }
  IbMlsWarp *field = g_new(IbMlsWarp, 1);
  *field = (IbMlsWarp){witnesses, ib_point_tree_new(centres), reach, fallback,
                       all.weight > 0 ? ib_fit_solve(&all, fallback.turn, 0) : fallback};
  return field;
}

void ib_mls_warp_free(IbMlsWarp *field) {
  ib_point_tree_free(field->tree);
  g_free(field->witnesses);
  g_free(field);
}

IbSimilarity ib_mls_warp_at(const IbMlsWarp *field, IbPoint point, int except) {
  guint near[NEIGHBOURS];
  IbFit fit = {0};
  for (guint i = 0, n = ib_point_tree_nearest(field->tree, point, G_MAXFLOAT, NEIGHBOURS, near);
       i < n; i++) {
    const IbControlPair *witness = &field->witnesses[near[i]];
    double nearness =
        1 / (1 + ib_distance2(witness->centre, point) / ((double)field->reach * field->reach));
    if ((int)near[i] != except)
      ib_fit_merge(&fit, &witness->fit, witness->weight * nearness * nearness);
  }
  /* A few small strokes say little about turn and scale, so those lean on the whole drawing's. */
  return fit.weight > 0 ? ib_fit_solve(&fit, field->overall.turn, STIFFNESS * field->reach)
                        : field->fallback;
}

IbSimilarity ib_mls_warp_overall(const IbMlsWarp *field) {
  return field->overall;
}
