/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/binding.h"
#include "core/rig/body-part.h"

/* Some of a mesh's patches, which are drawn at one depth. */
typedef struct {
  IbTexturedMesh *paint;
  IbTexturedMesh *matte; /* where it hides the lines behind it; or NULL */
  int rank;              /* as in IbPartBone */
} IbMeshLayer;

/* A patch along a limb's seam, and the patch of the body that it is fixed to. */
typedef struct {
  guint patch, body_patch;
} IbWeld;

/* A mesh that bones deform: a piece of a figure, or a limb or the body that was cut out of one. */
typedef struct {
  const IbPiece *piece;
  IbTexturedMesh *textured;
  IbWeights *weights; /* of each vertex; NULL if it moves rigidly with the first bone */
  GArray *layers;     /* IbMeshLayer; NULL if `textured` is drawn as it is */
  GArray *cloths;     /* IbCloth, or NULL: it is posed by ib_skin_uncrossed() */
  GArray *welds;      /* IbWeld, or NULL */
  IbAttachment attachment;
} IbSkinnedMesh;

void ib_skinned_mesh_clear(IbSkinnedMesh *skinned);

/* Returns a new mesh of the pixels, which shares its work with the others in the cache. */
IbTexturedMesh *ib_lookup_textured_mesh(IbCache *cache, const IbPixels *pixels);

/* Binds a whole piece. It takes over `textured`. */
IbSkinnedMesh ib_skin_piece(const IbBinder *binder, const IbPiece *piece, IbTexturedMesh *textured,
                            const IbBoneFit *fits);

/* Binds the parts (IbBodyPart) that a piece was cut into, and appends them to `meshes`. `is_alone`
 * says that the figure has no other piece. */
void ib_skin_parts(const IbBinder *binder, const IbPiece *piece, const GPtrArray *parts,
                   gboolean is_alone, GArray *meshes);
