/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/texture.h"
#include "core/pixels/objects/islands.h"

/* The surface that a picture was painted on. */
typedef struct {
  IbRect canvas;  /* its edges may have cut the picture off */
  IbColor ground; /* the colour of the paper that was matted out, or transparent */
  gboolean is_pixel_art;
  gboolean is_see_through; /* its opacity or mode would show one object through another */
  float route_turn; /* radians by which its motion route turns on the way to the next key, or 0 */
} IbSurface;

/* Some islands of a picture, treated as one object. Coordinates are canvas pixels. */
typedef struct {
  IbPixels *source; /* borrowed: the picture */
  IbSurface surface;
  GPtrArray *islands; /* IbIsland, borrowed */
  IbRect rect;
  IbMoments moments;
  IbTexture *texture; /* made when first asked for */
} IbObject;

/* The object starts with no islands. */
IbObject *ib_object_new(IbPixels *source, IbSurface surface);
void ib_object_free(IbObject *object);
void ib_object_add(IbObject *object, IbIsland *island);
void ib_object_add_all(IbObject *object, const IbObject *other);

static inline gboolean ib_object_has(const IbObject *object, const IbIsland *island) {
  return g_ptr_array_find(object->islands, island, NULL);
}

/* A new copy of only its pixels. */
IbPixels *ib_object_cut_out(const IbObject *object);

/* A texture of only its pixels, which the object owns, and which may share the picture's. No
 * islands may be added afterwards. */
IbTexture *ib_object_texture(IbObject *object);

/* The sides on which the canvas may hide more of it. */
IbCuts ib_object_cuts(const IbObject *object);

/* The distance from its centre to its furthest pixel. */
float ib_object_reach(const IbObject *object);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbObject, ib_object_free)
