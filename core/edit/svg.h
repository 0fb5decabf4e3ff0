/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/shape.h"
#include "core/model/snapshot.h"

/* Shapes (IbShape) as SVG, for the clipboard. Colours are those of the image. */

/* Other programs pass over the attribute in which pressure goes. */
char *ib_shapes_to_svg(const GArray *shapes, const IbSnapshot *image);

/* Reads paths and basic shapes, with their transforms and plain paints. A gradient or a pattern is
 * gray. Fails, saying why, if the text is no SVG or has no shape. */
GArray *ib_shapes_from_svg(const char *text, gsize size, const IbSnapshot *image, GError **error);

#define IB_SVG_PRESSURE "data-pressure"
