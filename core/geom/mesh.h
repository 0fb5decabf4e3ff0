/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"

/* A quad mesh over a picture, in which art that is near but not connected can move apart. Each
 * square of a regular grid is divided into patches, one for each connected component of art or of
 * air (transparency) in it. Patches of art share vertices only where the art is connected, so two
 * legs that lie in one square can still separate. */

typedef struct {
  int x, y;     /* of its square's top left pixel */
  guint8 label; /* among the patches of that square */
  gboolean is_air;
  gboolean shares;  /* its square has another patch of art too */
  IbPoint centre;   /* of its square, on the canvas */
  float shade;      /* of its darkest pixel, 0 (white) to 1; left 0 for the caller to set */
  guint corners[4]; /* of art: vertices at top left, top right, bottom left, bottom right */
} IbPatch;

/* An edge of the adjacency graph, to a patch in the next square or in the same one. */
typedef struct {
  guint patch;
  gboolean joined; /* both are air, or both the same art */
} IbPassage;

typedef struct {
  IbRect rect;          /* in the picture's pixels */
  int square;           /* the side of a square, in those pixels */
  float pixel_size;     /* canvas pixels for each of those pixels */
  guint8 *labels;       /* for each pixel, the label of its patch */
  guint *first_patch;   /* for each square, row by row */
  GArray *patches;      /* IbPatch */
  GArray *vertices;     /* IbPoint, on the canvas */
  GArray *passages;     /* IbPassage, patch by patch */
  guint *first_passage; /* for each patch, and one past the last */
} IbMesh;

/* The mesh covers every pixel that shows in `alpha`, and two more all round. Its grid reaches at
 * most IB_MESH_MARGIN pixels beyond `alpha`. */
#define IB_MESH_MARGIN 18
IbMesh *ib_mesh_new(const IbCoverage *alpha, float pixel_size);

/* A mesh must not be changed once it is shared. */
IbMesh *ib_mesh_ref(IbMesh *mesh);
void ib_mesh_unref(IbMesh *mesh);

/* Hashes everything that defines the mesh, including its shades. */
IbDigest ib_digest_mesh(IbDigest digest, const IbMesh *mesh);

static inline const IbPatch *ib_mesh_patch(const IbMesh *mesh, guint index) {
  return &g_array_index(mesh->patches, IbPatch, index);
}

/* Returns a new array with the same number for all the patches that are joined, directly or not. It
 * is the index of the first of them. */
guint *ib_mesh_components(const IbMesh *mesh);

/* The patch at a point of the canvas, or -1 outside the grid. */
int ib_mesh_find(const IbMesh *mesh, IbPoint point);

static inline gboolean ib_mesh_has_art(const IbMesh *mesh, IbPoint point) {
  int patch = ib_mesh_find(mesh, point);
  return patch >= 0 && !ib_mesh_patch(mesh, patch)->is_air;
}

/* Maps a canvas point of an art patch bilinearly, given the vertices' new positions in `moved`. */
IbPoint ib_mesh_carry(const IbMesh *mesh, guint patch, IbPoint point, const IbPoint *moved);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbMesh, ib_mesh_unref)
