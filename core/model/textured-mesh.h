/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/mesh.h"
#include "core/image/picture.h"

/* A picture on a mesh that covers its painted pixels, so that it can be deformed. */
typedef struct {
  IbMesh *mesh;
  IbRect rect;     /* wider than the mesh, so that a filter never reads outside */
  IbColor *colors; /* shared with its copies */
  GBytes *store;   /* owns `colors` */
  GArray *order;   /* guint: the indices of the painted patches, in drawing order */
} IbTexturedMesh;

IbTexturedMesh *ib_textured_mesh_new(const IbPixels *pixels);
IbTexturedMesh *ib_textured_mesh_copy(const IbTexturedMesh *textured);

/* Gives it other pixels, which lie within those that it was made from. */
void ib_textured_mesh_repaint(IbTexturedMesh *textured, const IbPixels *pixels);

void ib_textured_mesh_free(IbTexturedMesh *textured);
