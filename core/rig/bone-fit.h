/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/mesh.h"
#include "core/rig/skeleton.h"

/* How a bone lies in a piece of art, measured by rays cast at right angles to it. */
typedef struct {
  float covered;      /* the fraction of the bone's length that has art on it */
  float enclosed;     /* the fraction that has none, but lies between art, as inside an outline */
  float radius;       /* the median distance in pixels to the nearer edge of the art */
  float centring;     /* 1 if both edges are equally far, falling to 0 as it nears one */
  gboolean is_draped; /* it lies under loose cloth, which need not keep its shape round it */
  gboolean moves;     /* whether it may move this piece at all */
} IbBoneFit;

/* Half the thickness of the art, which is more than the radius if the bone is off centre. */
static inline float ib_bone_fit_half_width(const IbBoneFit *fit) {
  return fit->radius * 2 / (1 + fit->centring);
}

/* A piece of a figure, and how the bones lie in it. */
typedef struct {
  const IbMesh *mesh;
  IbBoneFit *fits;            /* of each bone */
  int attached;               /* the bone that the user has put it on, or -1 */
  const IbBoneFit *inherited; /* those of the piece that it stands in for, or NULL */
} IbRigPiece;

/* `moves` is not set. */
IbBoneFit ib_bone_fit_measure(const IbMesh *mesh, const IbBone *bone);

/* Returns a fit for each of the `n` bones, with `moves` set in none. Free it with g_free(). */
IbBoneFit *ib_bone_fits_measure(const IbMesh *mesh, const IbBone *bones, guint n);
