/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/texture.h"
#include "core/pixels/layers/layered-drawing.h"

/* Layer decomposition: a limb that passes over the body cannot be warped in one sheet with it. This
 * takes two drawings apart into the cut-out puppet that they could both be poses of (after Wang and
 * Adelson 1994, Sýkora and others 2010, and Zhu and others 2016). The stages are:
 *
 * 1. Find the parts whose edges move rigidly (rigid-parts.h), by matching patches (patch-matches.h)
 *    and growing each match (edge-alignment.h).
 * 2. Give each pixel to a part, and order the parts in depth (segmentation.h). A limb that no part
 *    explains becomes one of its own (unmatched-limbs.h).
 * 3. Join the parts into a tree, so that they swing on their joints (articulation.h, joint.h).
 * 4. Settle the borders at full size (labeled-key.h, outline-style.h, border-ownership.h). From the
 * back, matte each layer (cutting.h, matte.h), complete it where others hide it (completion.h), and
 *    outline its cuts (backing.h).
 * 5. Find where a layer had to end with no outline (raw-edges.h), and whether that would show
 *    (exposure.h). */

/* Returns NULL unless two or more jointed parts explain most of the drawings' edges, or if they are
 * very large. The second is about `zoom` times as large as the first. With `is_hard`, the layers
 * have only the pictures' own colours. */
IbLayeredDrawing *ib_layers_find(const IbTexture *const textures[2], float zoom, gboolean is_hard);
