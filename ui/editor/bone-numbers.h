/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gdk/gdk.h>

#include "core/model/drawing.h"

/* Labels each bone with its number, from 1. The labels stay upright and of one size, however `cr`
 * is transformed, and one that would hide another stands aside on a leader line. Those of the bones
 * in `marked`, a set of indices, are in that colour. */
void ib_draw_bone_numbers(cairo_t *cr, const IbBone *bones, guint n, const GArray *marked,
                          const GdkRGBA *color);
