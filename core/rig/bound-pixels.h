/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/skinned-mesh.h"

/* A key's painted pieces, bound to the skeleton. It borrows the key. */
typedef struct {
  GArray *meshes; /* IbSkinnedMesh */
  GArray *stack;  /* the order in which their layers are drawn */
  GArray *uncut; /* IbSkinnedMesh, from the back: the pieces whole, with no weights; NULL if no limb
                    was cut */
  GArray *relaxations; /* of the pieces that have one */
  const IbKeyArt *key;
  GArray *pieces;  /* IbPiece: the key's, as flatten.h makes them */
  guint *indices;  /* among those, of each of the key's own */
  GPtrArray *fits; /* for each of those, an IbBoneFit for each bone */
  guint n_bones;
} IbBoundPixels;

/* If the key is a substitution, `original` is the art that it changes, whose pieces keep their
 * bones. */
IbBoundPixels *ib_bound_pixels_new(const IbBinder *binder, const IbKeyArt *key,
                                   const IbBoundPixels *original);
void ib_bound_pixels_free(IbBoundPixels *bound);

static inline const IbSkinnedMesh *ib_bound_pixels_mesh(const IbBoundPixels *bound, guint index) {
  return &g_array_index(bound->meshes, IbSkinnedMesh, index);
}

/* Returns a new array with the vertices (IbPoint) of each mesh in the skin's pose. */
GPtrArray *ib_bound_pixels_vertices(const IbBoundPixels *bound, const IbSkin *skin);

/* Appends each mesh to the figure as a warp in the skin's pose, from the back. The figure borrows
 * from `bound`. If `offsets` is not NULL, it has an array for each mesh, and `share` of each
 * vertex's offset is added to it first. */
void ib_bound_pixels_pose(const IbBoundPixels *bound, const IbSkin *skin, const GPtrArray *offsets,
                          float share, IbFigure *figure);

void ib_bound_pixels_list_pieces(const IbBoundPixels *bound, IbPieceFunc list, gpointer data);
void ib_bound_pixels_show_weights(const IbBoundPixels *bound, IbWeightsFunc show, gpointer data);
