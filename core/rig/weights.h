/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/segmentation.h"

#define IB_INFLUENCES 4

/* The bones that move one vertex, strongest first. The weights add up to 1; spare ones are 0. */
typedef struct {
  guint16 bones[IB_INFLUENCES];
  float weights[IB_INFLUENCES];
} IbWeights;

/* Weights for each vertex of the piece's mesh. Each bone's territory is rigid, and blends into the
 * next over about the thickness of the art there. */
IbWeights *ib_weights_find(const IbSegmentation *piece);

/* Gives the bone that `weight` in the middle of a dab, fading to no change at its rim. What it
 * gives up goes to the other bones there, or if there are none, to `heir`. */
void ib_weights_dab(IbWeights *weights, const IbMesh *mesh, guint bone, guint fallback,
                    IbPoint centre, float radius, float weight);
