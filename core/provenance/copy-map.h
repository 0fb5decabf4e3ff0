/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/provenance/copies.h"

/* Finds a layer, or a child of it, that has been moved, scaled, turned, flipped, cropped or
 * converted, alone or with its whole image, in the record of its original's copies. Its alignment
 * (alignment.h) and the bounds of its largest pictures suggest a few maps, and their mean colours
 * (cell-means.h) choose among those. */

/* The maps lead from the recorded state to where the two layers are now. */
typedef struct {
  IbRect canvas;
  const GArray *hints; /* IbAffine, or NULL: ways in which the copy may lie from the original */
  guint state;
  IbAffine to_copy, to_original;
  gboolean has_copy; /* it was found as a whole; if not, `to_copy` is `to_original` */
} IbCopyMap;

/* Fills in a map whose `canvas` and `hints` are set. If the copy is not mostly what any state
 * recorded, the state is the latest that it could be from. Returns FALSE if the original is not
 * much like that state, and the maps then change nothing. */
gboolean ib_copy_map_find(const IbCopies *copies, const IbLayer *copy, const IbLayer *original,
                          IbCopyMap *map);

/* What one picture of the copy was copied from. */
typedef struct {
  const IbCopied *copied; /* or NULL */
  IbAffine to_copy;       /* from that to the picture */
  float kept;             /* the share of that which it has kept */
  gboolean has_moved;     /* within its layer, so that `to_copy` is not the layer's */
} IbCopySource;

/* `name` is the child's, or empty for a plain layer. */
IbCopySource ib_copy_map_find_picture(const IbCopies *copies, const IbCopyMap *map,
                                      const char *name, IbPixels *pixels);

/* Whether a picture of the original is still mostly that one, in its place. */
gboolean ib_copy_map_finds_original(const IbCopyMap *map, const IbCopied *copied,
                                    const IbPixels *pixels);
