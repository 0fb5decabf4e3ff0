/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/settings.h"
#include "core/rig/weights.h"

/* The skinning transforms from one pose of a skeleton to another, in canvas pixels.
 *
 * First the whole figure is scaled, which may also squash it or mirror it. Then each
 * bone stretches along its own length only, so that a longer bone does not fatten its limb. Last,
 * the bones' rigid motions are blended: linearly for IB_SKINNING_LINEAR, or else as dual complex
 * numbers, the plane's form of dual quaternions, with which a bent joint keeps its thickness. */
typedef struct IbSkin IbSkin;

/* The scaling of a figure whose girth (girth.h) grows by that factor. */
static inline IbAffine ib_girth_scaling(float girth) {
  return (IbAffine){.x = ib_point(girth, 0), .y = ib_point(0, fabsf(girth))};
}

/* `scaling` is applied to the whole figure first, and must not be singular. */
IbSkin *ib_skin_new(const IbSkeleton *skeleton, const IbBone *rest, const IbBone *posed,
                    IbAffine scaling, IbSkinning skinning);
void ib_skin_free(IbSkin *skin);

/* Two runs of `n` bones that lie side by side under one piece of cloth. */
typedef struct {
  guint first[2], n;
  guint feet; /* the bones after each run whose art is still joined to the cloth */
} IbCloth;

/* Returns a new skin for art that has such cloth, given an array of IbCloth. Where two bones swing
 * past each other, each takes the other's turn, so that a skirt stays round both legs and is not
 * twisted. The feet go with their runs, and any further bones are left as they are. */
IbSkin *ib_skin_uncrossed(const IbSkin *skin, const GArray *cloths);

/* That first scaling. */
IbAffine ib_skin_scaling(const IbSkin *skin);

/* How far apart, in pixels, two bones' transforms take the ends of the first. */
float ib_skin_bend(const IbSkin *skin, guint bone, guint other);

/* Whether all bones move as one. */
gboolean ib_skin_is_rigid(const IbSkin *skin);

/* The factor by which a bone is lengthened, after the figure is scaled. */
float ib_skin_stretch(const IbSkin *skin, guint bone);

IbPoint ib_skin_point(const IbSkin *skin, const IbWeights *weights, IbPoint point);

/* What the bones do to a small piece of art at a point, without the distortion that comes from the
 * change in the weights across it. The map has no shift. */
IbAffine ib_skin_local_map(const IbSkin *skin, const IbWeights *weights, IbPoint point);

/* Transforms a point by one bone alone. */
static inline IbPoint ib_skin_point_by(const IbSkin *skin, guint bone, IbPoint point) {
  return ib_skin_point(skin, &(IbWeights){{(guint16)bone}, {1}}, point);
}

/* Returns the posed position of each vertex of the mesh. Free it with g_free(). */
IbPoint *ib_skin_mesh(const IbSkin *skin, const IbMesh *mesh, const IbWeights *weights);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSkin, ib_skin_free)
