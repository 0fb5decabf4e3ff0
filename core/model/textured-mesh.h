/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/mesh.h"
#include "core/image/picture.h"

/* A picture on a mesh that covers its painted pixels, so that it can be deformed. */
typedef struct {
  IbMesh *mesh;    /* shared with its copies */
  IbRect rect;     /* wider than the mesh, so that a filter never reads outside */
  IbColor *colors; /* shared with its copies */
  GBytes *store;   /* owns `colors` */
  IbDigest digest; /* of the pixels that it was made from, if it came from a cache */
  GArray *order;   /* guint: the indices of the painted patches, in drawing order */
} IbTexturedMesh;

IbTexturedMesh *ib_textured_mesh_new(const IbPixels *pixels);
IbTexturedMesh *ib_textured_mesh_copy(const IbTexturedMesh *textured);

/* Gives it other pixels, which lie within those that it was made from. */
void ib_textured_mesh_repaint(IbTexturedMesh *textured, const IbPixels *pixels);

/* The area of a patch's paint in square pixels, as judged by its middle. */
static inline float ib_textured_mesh_paint(const IbTexturedMesh *textured, const IbPatch *patch) {
  int side = textured->mesh->square;
  gsize middle = ib_rect_index(textured->rect, patch->x + side / 2, patch->y + side / 2);
  return textured->colors[middle].a * side * side;
}

void ib_textured_mesh_free(IbTexturedMesh *textured);
