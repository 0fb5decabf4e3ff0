/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/provenance/copies.h"

/* Finds a layer that has been moved, scaled, turned, flipped, cropped or converted, alone or with
 * its whole image, in the record of its original's copies. The bounds of its largest pictures and
 * its principal axes suggest a few maps, and their mean colours (cell-means.h) choose among those.
 */

/* The maps lead from the recorded state to where the two layers are now. */
typedef struct {
  guint state;
  IbAffine to_copy, to_original;
  IbRect canvas;
} IbCopyMap;

/* Returns FALSE if the copy or the original is not mostly what any state recorded. The map
 * then changes nothing, and is for the latest state that the copy could be from. */
gboolean ib_copy_map_find(const IbCopies *copies, const IbLayer *copy, const IbLayer *original,
                          IbRect canvas, IbCopyMap *map);

/* What a picture of the copy was copied from, or NULL. `name` is the child's, or empty for a plain
 * layer. Sets the share of that which it has kept. */
const IbCopied *ib_copy_map_find_picture(const IbCopies *copies, const IbCopyMap *map,
                                         const char *name, const IbPixels *pixels, float *kept);

/* Whether a picture of the original is still mostly that one, in its place. */
gboolean ib_copy_map_finds_original(const IbCopyMap *map, const IbCopied *copied,
                                    const IbPixels *pixels);
