/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/texture.h"
#include "core/pixels/objects/islands.h"

/* What a picture lies on. */
typedef struct {
  IbRect canvas;  /* which may have cut it off */
  IbColor ground; /* the paper that it was lifted off, or no colour */
} IbSurface;

/* Some islands of a picture, taken as one thing. */
typedef struct {
  IbPixels *source; /* borrowed: the picture */
  IbSurface surface;
  GPtrArray *islands; /* IbIsland, borrowed */
  IbRect rect;
  IbMoments moments;
  IbTexture *texture; /* made when first asked for */
} IbObject;

/* With no islands yet. */
IbObject *ib_object_new(IbPixels *source, IbSurface surface);
void ib_object_free(IbObject *object);
void ib_object_add(IbObject *object, IbIsland *island);
void ib_object_add_all(IbObject *object, const IbObject *other);

static inline gboolean ib_object_has(const IbObject *object, const IbIsland *island) {
  return g_ptr_array_find(object->islands, island, NULL);
}

/* Its pixels alone. It may not gain islands afterwards. */
IbTexture *ib_object_texture(IbObject *object);

/* The sides on which the canvas may hide more of it. */
IbCuts ib_object_cuts(const IbObject *object);

/* From its centre to its furthest pixel. */
float ib_object_reach(const IbObject *object);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbObject, ib_object_free)
