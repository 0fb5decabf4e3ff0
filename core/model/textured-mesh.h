/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/mesh.h"
#include "core/image/picture.h"

/* Pixels that can be bent: their colours, on a mesh. */
typedef struct {
  IbMesh *mesh;
  IbRect rect;     /* wider than the mesh, so that a filter never reads outside */
  IbColor *colors; /* shared with its copies */
  GBytes *store;   /* that owns them */
  GArray *order;   /* guint: the patches of art, from the back, for where they come to overlap */
} IbTexturedMesh;

IbTexturedMesh *ib_textured_mesh_new(const IbPixels *pixels);
IbTexturedMesh *ib_textured_mesh_copy(const IbTexturedMesh *textured);
void ib_textured_mesh_free(IbTexturedMesh *textured);
