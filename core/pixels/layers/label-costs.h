/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/ground/grid-cut.h"
#include "core/pixels/layers/labeling.h"

/* The terms of the energy that a labelling minimises, for one of its two drawings. */
typedef struct {
  const IbLabeling *labeling; /* borrowed */
  int side;
  IbCutGrid *borders; /* its links are the costs of a border between two parts */
  GArray *parts;      /* IbPartCosts */
} IbLabelCosts;

/* What is known of the pixels near a part, whatever their labels. */
typedef struct {
  IbRect window;
  float *distances;  /* from the part's edges; 1 is as far as counts */
  float *mismatches; /* under the part's motion, from 0 to 1 */
} IbPartCosts;

IbLabelCosts *ib_label_costs_new(const IbLabeling *labeling, int side);
void ib_label_costs_free(IbLabelCosts *costs);

static inline const IbPartCosts *ib_part_costs(const IbLabelCosts *costs, guint part) {
  return &g_array_index(costs->parts, IbPartCosts, part);
}

/* The cost of giving a pixel to a part, as the other drawing is now labelled. Until the parts are
 * in order, a pixel may be hidden by any paint. */
float ib_label_cost(const IbLabelCosts *costs, guint part, int x, int y, gboolean is_ordered);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbLabelCosts, ib_label_costs_free)
