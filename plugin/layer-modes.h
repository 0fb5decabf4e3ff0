/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/image/blend.h"

/* These convert between GIMP's layer modes and the core's, for colours in the space of `format`.
 * Pass through, and any mode that the core does not know, is taken as Normal. */

/* A mode with its default options. */
IbBlend ib_blend_of_mode(GimpLayerMode mode, const Babl *format);

IbBlend ib_layer_get_blend(GimpLayer *layer, const Babl *format);
void ib_layer_set_blend(GimpLayer *layer, IbBlend blend);
