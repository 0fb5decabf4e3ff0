/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/flat-art.h"

/* Finds how a flat drawing is outlined, from the bands of colour along its silhouette. It has one
 * ink, or none, or else each colour has an ink of its own, such as a darker shade of it. */

/* Sets the art's inks, their width and its lines, from its raster and its silhouette. */
void ib_find_outline(IbFlatArt *art);
