/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/settings.h"
#include "core/rig/weights.h"

/* What carries points from one pose of a skeleton to another.
 *
 * First each bone stretches along its own length only, so that a longer bone does not fatten its
 * limb. Then the bones turn, blended as dual complex numbers, the plane's form of dual quaternions,
 * in which a joint keeps its thickness. */
typedef struct IbSkin IbSkin;

IbSkin *ib_skin_new(const IbSkeleton *skeleton, const IbBone *rest, const IbBone *posed,
                    IbSkinning skinning);
void ib_skin_free(IbSkin *skin);

IbPoint ib_skin_point(const IbSkin *skin, const IbWeights *weights, IbPoint point);

/* Where each vertex of the mesh goes. */
IbPoint *ib_skin_mesh(const IbSkin *skin, const IbMesh *mesh, const IbWeights *weights);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSkin, ib_skin_free)
