/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/model/snapshot.h"

/* GIMP 3.2's vector layers, reached through the PDB so that a build against 3.0 reads them too. A
 * rasterized one is an ordinary layer.
 *
 * The path moves with its layer, and a copy of the layer has a copy of the path. But when a group
 * is copied, GIMP 3.2.6 leaves the paths of the layers in it out of the image's list. */

/* Sets `vector_path` and `vector_style` if the item is a vector layer, and adds its path to the
 * snapshot if the image does not list it. A pattern leaves the style blank. */
void ib_vector_layer_read(GimpItem *item, IbLayer *layer, IbSnapshot *snapshot);

/* Whether the path is that of the layer, or of a layer within it. */
gboolean ib_vector_layer_draws(const IbLayer *layer, const IbPath *path);

/* Lists in the image the paths of a key that was just copied, and names them after it. */
void ib_vector_layer_adopt_paths(GimpLayer *key);
