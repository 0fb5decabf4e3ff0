/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/link.h"

/* Object matching: splits two painted keys into objects, and finds what becomes of each. An object
 * that was copied and transformed should move as that transform, and only one that was redrawn
 * needs a warp. The method is connected-component labelling and single-linkage clustering, followed
 * by direct affine image alignment (Benhimane and Malis 2004). The stages are:
 *
 * 1. Label the connected components, called islands (islands.h), and group them into candidate
 *    objects (clusters.h, object.h). match-state.h records which are still unmatched.
 * 2. Pair the objects that are copies (copies.h). For each candidate pair, copy.h guesses a map
 *    (rotation-search.h, template-search.h), and refines and verifies it (image-alignment.h,
 *    patch.h). intent.h rejects maps that the artist cannot have meant.
 * 3. Separate objects that touch in only one key (split-occlusion.h), and repeat the first two
 *    stages on the rest.
 * 4. Pair what is left as redrawn (redrawn.h), and register each pair with core/pixels/flow, as one
 *    sheet. That is then reviewed, and may be repaired or give way to layers (figure.h).
 * 5. Let each unmatched object fade or leave the canvas with a neighbour (neighbors.h).
 *
 * Two pictures that fill the canvas are matched as shots instead (shots.h), and only the figures
 * that are lifted off their ground go through these stages.
 *
 * Each function returns a new array that owns its IbLink, which together hold every pixel
 * once. Only layers and a ground overlap, where one is completed behind another. Coordinates are
 * canvas pixels, and `lines` holds IbGuideLine. */

/* Either picture may be NULL. */
GPtrArray *ib_links_find(IbPixels *const pictures[2], IbSurface surface, const GPtrArray *lines);

/* Returns one link if the second picture is a copy of the first as a whole, and otherwise NULL. */
GPtrArray *ib_links_find_whole(IbPixels *const pictures[2], IbSurface surface,
                               const GPtrArray *lines);

/* Matches the pictures as shots of one scene even if they are not opaque. The array is empty if
 * ib_link_shots() finds no way. */
GPtrArray *ib_links_find_as_shots(IbPixels *const pictures[2], IbSurface surface,
                                  const GPtrArray *lines);

/* For a picture that is the same in both keys. Objects with moving guides are deformed by them, and
 * the others stay still. */
GPtrArray *ib_links_bend(IbPixels *picture, IbSurface surface, const GPtrArray *lines);
