/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/shape.h"
#include "core/model/snapshot.h"

/* Shapes (IbShape) as SVG, for the clipboard. Their colours are in the image's colour space. */

/* Pressure is written in the attribute IB_SVG_PRESSURE, which other programs ignore. */
char *ib_shapes_to_svg(const GArray *shapes, const IbSnapshot *image);

/* Reads paths and basic shapes, with their transforms, dashes and solid paints. A gradient or a
 * pattern becomes grey. Fails, saying why, if the text is not SVG or has no shape. */
GArray *ib_shapes_from_svg(const char *text, gsize size, const IbSnapshot *image, GError **error);

#define IB_SVG_PRESSURE "data-pressure"
