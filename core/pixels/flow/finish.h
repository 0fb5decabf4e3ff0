/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"
#include "core/pixels/flow/proxy.h"

/* What the keys' palettes say of them. */
typedef enum {
  IB_LIKENESS_UNKNOWN,      /* they dissolve if much of them conflicts */
  IB_LIKENESS_SAME_FIGURE,  /* they never dissolve */
  IB_LIKENESS_OTHER_COLORS, /* they always do */
} IbLikeness;

/* Aligns the flow's two lattices by optical flow, decides what shows where they still differ, and
 * measures how well they fit. `reach` is the longest correction to look for. A vertex on unchanged
 * paint is held still if it moves less than `drift`. Both are in the keys' pixels. */
void ib_flow_finish(IbFlow *flow, IbProxy *const proxies[2], float reach, float drift,
                    IbLikeness likeness);

/* Smooths the motion of each key of a finished flow for which `sides` is TRUE, and finds the flow's
 * defects again. */
void ib_flow_stiffen(IbFlow *flow, IbProxy *const proxies[2], const gboolean sides[2]);
