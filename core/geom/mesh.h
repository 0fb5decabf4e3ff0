/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"

/* A grid over a picture's art that keeps near things apart. Each square is divided into patches,
 * one for each separate bit of art or air in it. Patches of art share corners only where the art is
 * joined, so two legs that lie in one square can still part. */

typedef struct {
  int x, y;     /* of its square's top left pixel */
  guint8 label; /* among the patches of that square */
  gboolean is_air;
  gboolean shares;  /* its square has other art too */
  IbPoint centre;   /* of its square, on the canvas */
  float shade;      /* how dark its darkest pixel looks, 0 to 1, if whoever has the colours says */
  guint corners[4]; /* of art: vertices at top left, top right, bottom left, bottom right */
} IbPatch;

/* The way to a patch in the next square, or in the same one. */
typedef struct {
  guint patch;
  gboolean joined; /* both are air, or both the same art */
} IbPassage;

typedef struct {
  IbRect rect;          /* in the picture's pixels */
  int square;           /* the side of one, in those pixels */
  float pixel_size;     /* of one of those pixels on the canvas */
  guint8 *labels;       /* for each pixel, its patch's */
  guint *first_patch;   /* for each square, row by row */
  GArray *patches;      /* IbPatch */
  GArray *vertices;     /* IbPoint, on the canvas */
  GArray *passages;     /* IbPassage, patch by patch */
  guint *first_passage; /* for each patch, and one past the last */
} IbMesh;

/* Covers every pixel that shows in `alpha`, and two more all round. Its grid reaches at most
 * IB_MESH_MARGIN pixels beyond `alpha`. */
#define IB_MESH_MARGIN 18
IbMesh *ib_mesh_new(const IbCoverage *alpha, float pixel_size);
IbMesh *ib_mesh_copy(const IbMesh *mesh);
void ib_mesh_free(IbMesh *mesh);

/* Adds all that the mesh is made from, with its shades and cuts. */
IbDigest ib_digest_mesh(IbDigest digest, const IbMesh *mesh);

/* Makes the vertices and the patches' corners anew, from which passages are joined. */
void ib_mesh_make_vertices(IbMesh *mesh);

static inline const IbPatch *ib_mesh_patch(const IbMesh *mesh, guint index) {
  return &g_array_index(mesh->patches, IbPatch, index);
}

/* The patch at a point of the canvas, or -1 outside the grid. */
int ib_mesh_find(const IbMesh *mesh, IbPoint point);

static inline gboolean ib_mesh_has_art(const IbMesh *mesh, IbPoint point) {
  int patch = ib_mesh_find(mesh, point);
  return patch >= 0 && !ib_mesh_patch(mesh, patch)->is_air;
}

/* Where a point of an art patch goes when the vertices go to `moved`, in a mesh with no cuts. */
IbPoint ib_mesh_carry(const IbMesh *mesh, guint patch, IbPoint point, const IbPoint *moved);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbMesh, ib_mesh_free)
