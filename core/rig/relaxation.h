/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/skinned-mesh.h"

/* Blended transforms bend one limb well, but swirl the art that several share, as the hips are
 * shared by the spine and both thighs. Such art (slack.h) is posed instead as an elastic sheet,
 * which the skinned art round it holds. Its shape is as rigid as possible (Sorkine and Alexa 2007):
 * a fixed number of local and global steps on a coarse cage (cage.h), from the rotations of the
 * weights. */
typedef struct IbRelaxation IbRelaxation;

/* The `n` meshes are the parts of one piece, with the body first, and `trunk` is the chain of its
 * spine. Returns NULL if none of their art is shared. */
IbRelaxation *ib_relaxation_new(const IbBinder *binder, const IbSkinnedMesh *meshes, guint n,
                                guint trunk);
void ib_relaxation_free(IbRelaxation *relaxation);

/* Corrects the `posed` vertices of each of the same meshes, which its own skin in `skins` gave. */
void ib_relax(const IbRelaxation *relaxation, const IbSkinnedMesh *meshes, IbSkin *const *skins,
              IbPoint *const *posed);
