/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/mls-warp.h"

/* The overall rotation and scale act as a prior, like control points this many reaches out. */
#define STIFFNESS 0.5f

/* The nearest control pairs that are used at each point. The rest would have little weight. */
#define NEIGHBOURS 20

struct IbMlsWarp {
  IbControlPair *controls;
  IbPointTree *tree;
  float reach;
  IbSimilarity fallback, overall;
};

IbMlsWarp *ib_mls_warp_new(IbControlPair *controls, guint n, float reach, IbSimilarity fallback) {
  GArray *centres = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  IbFit all = {0};
  for (guint i = 0; i < n; i++)
    if (controls[i].weight > 0) {
      IbTreePoint centre = {controls[i].centre, i};
      g_array_append_val(centres, centre);
      ib_fit_merge(&all, &controls[i].fit, controls[i].weight);
    }
  IbMlsWarp *mls = g_new(IbMlsWarp, 1);
  *mls = (IbMlsWarp){controls, ib_point_tree_new(centres), reach, fallback,
                     all.weight > 0 ? ib_fit_solve(&all, fallback.turn, 0) : fallback};
  return mls;
}

void ib_mls_warp_free(IbMlsWarp *mls) {
  ib_point_tree_free(mls->tree);
  g_free(mls->controls);
  g_free(mls);
}

IbSimilarity ib_mls_warp_at(const IbMlsWarp *mls, IbPoint point, int except) {
  guint near[NEIGHBOURS];
  IbFit fit = {0};
  for (guint i = 0, n = ib_point_tree_nearest(mls->tree, point, G_MAXFLOAT, NEIGHBOURS, near);
       i < n; i++) {
    const IbControlPair *control = &mls->controls[near[i]];
    double falloff =
        1 / (1 + ib_distance2(control->centre, point) / ((double)mls->reach * mls->reach));
    if ((int)near[i] != except)
      ib_fit_merge(&fit, &control->fit, control->weight * falloff * falloff);
  }
  /* A few small strokes determine rotation and scale poorly, hence the prior. */
  return fit.weight > 0 ? ib_fit_solve(&fit, mls->overall.turn, STIFFNESS * mls->reach)
                        : mls->fallback;
}

IbSimilarity ib_mls_warp_overall(const IbMlsWarp *mls) {
  return mls->overall;
}
