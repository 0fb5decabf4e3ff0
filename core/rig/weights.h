/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/segmentation.h"

#define IB_INFLUENCES 4

/* The bones that move one vertex, strongest first. The weights add up to 1; spare ones are 0. */
typedef struct {
  guint16 bones[IB_INFLUENCES];
  float weights[IB_INFLUENCES];
} IbWeights;

/* Returns weights for each vertex of the piece's mesh; free them with g_free(). Each bone's region
 * is rigid, and blends into the next over about the thickness of the art there. */
IbWeights *ib_weights_find(const IbBoneRegions *piece);

/* Paints weights with a round brush, in canvas pixels. The bone gets `weight` in the middle, fading
 * to no change at the rim. The remainder goes to the vertex's other bones, or to `fallback` if it
 * has none. */
void ib_weights_dab(IbWeights *weights, const IbMesh *mesh, guint bone, guint fallback,
                    IbPoint centre, float radius, float weight);

/* Interpolates the weights of a mesh's vertices. They are all 0 at a point that has no art. */
IbWeights ib_weights_at(const IbMesh *mesh, const IbWeights *weights, IbPoint point);

/* Blends from `a` to `b` as `t` goes from 0 to 1. */
IbWeights ib_weights_mix(const IbWeights *a, const IbWeights *b, float t);

/* Shares the weights of the `dropped` bones among the others. They are all 0 if none is left. */
IbWeights ib_weights_without(const IbWeights *weights, const gboolean *dropped);
