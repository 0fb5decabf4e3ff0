/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/model/snapshot.h"

/* The length of one of libgimp's NULL-terminated lists; 0 for NULL. */
guint ib_count_items(gconstpointer items);

/* The items of `image` that stand for the snapshot's top-level layers, from the top, which is its
 * own top-level layers but with each folder's in its place (core/read/folders.h). `image` is the
 * snapshot's `source`, or a duplicate of that. NULL-terminated; free it with g_free(). */
GimpItem **ib_list_top_layers(const IbSnapshot *snapshot, GimpImage *source, GimpImage *image);

/* A place in a stack: the group, or NULL, and the position in it from the top. */
typedef struct {
  GimpLayer *group;
  int position;
} IbStackPlace;

/* Where to insert an item so that it lies just above this one. */
IbStackPlace ib_place_above(GimpItem *item);

/* A transparent layer for the image, in Normal mode, not yet inserted. */
GimpLayer *ib_layer_new(GimpImage *image, const char *name, int width, int height);

/* The format in which to read the image's layers and render its frames. */
const Babl *ib_image_format(GimpImage *image);

IbRect ib_layer_bounds(GimpLayer *layer);

/* Whether the layer, or any layer in it, has a filter, even a hidden one. */
gboolean ib_layer_holds_filters(GimpLayer *layer);

/* Whether the layer itself has a filter that is switched on. */
gboolean ib_layer_has_visible_filters(GimpLayer *layer);

/* The layer's pixels before its mask, trimmed; NULL if it has none. The layer must hold no filters.
 * Its own would be missing, and a child's can make a group's buffer larger than the group, at which
 * libgimp quits. */
IbPixels *ib_layer_read(GimpLayer *layer, const Babl *format);

/* The layer's mask, unless it has none or that is disabled. */
GimpLayerMask *ib_layer_applied_mask(GimpLayer *layer);

/* White pixels whose alpha is the mask; NULL if it has gone. */
IbPixels *ib_mask_read(GimpLayerMask *mask, const Babl *format);

/* Writes `n` patches into a layer that lies at the origin. */
void ib_layer_write(GimpLayer *layer, IbPixels *const *patches, guint n);
