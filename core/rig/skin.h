/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/settings.h"
#include "core/rig/weights.h"

/* The skinning transforms from one pose of a skeleton to another, in canvas pixels.
 *
 * First each bone stretches along its own length only, so that a longer bone does not fatten its
 * limb. Then the bones' rigid motions are blended: linearly for IB_SKINNING_LINEAR, or else as dual
 * complex numbers, the plane's form of dual quaternions, with which a bent joint keeps its
 * thickness. */
typedef struct IbSkin IbSkin;

IbSkin *ib_skin_new(const IbSkeleton *skeleton, const IbBone *rest, const IbBone *posed,
                    IbSkinning skinning);
void ib_skin_free(IbSkin *skin);

IbPoint ib_skin_point(const IbSkin *skin, const IbWeights *weights, IbPoint point);

/* Transforms a point by one bone alone. */
static inline IbPoint ib_skin_point_by(const IbSkin *skin, guint bone, IbPoint point) {
  return ib_skin_point(skin, &(IbWeights){{(guint16)bone}, {1}}, point);
}

/* Returns the posed position of each vertex of the mesh. Free it with g_free(). */
IbPoint *ib_skin_mesh(const IbSkin *skin, const IbMesh *mesh, const IbWeights *weights);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSkin, ib_skin_free)
