/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "tests/core/paint.h"

/* Paints a flat cartoon figure in any pose, so that the right in-between of two poses is known. */

/* Angles are in degrees from straight down. The near leg lies over the far one, the coat over both,
 * and the arm over the coat. */
typedef struct {
  float arm, elbow, legs;
  float x, size; /* its place across the canvas, and its scale: at 1 it is 210 pixels tall */
  float outline; /* pixels at a size of 1 */
  gboolean has_sleeve, blinks, has_red_coat, is_aliased;
  gboolean is_shaded; /* the arm and the coat have gradients and stripes, and so no flat colour */
  float far_arm;      /* if not 0, the angle of a red arm that lies behind all the rest */
} Cartoon;

extern const IbColor skin, coat, near_leg, far_leg;

IbLayer *add_cartoon(IbSnapshot *image, const char *name, Cartoon pose);

/* The keys "a" and "b". */
IbSnapshot *cartoons(Cartoon first, Cartoon second);

/* The share of the pixels of that colour in a pose that have it in the frame too. */
float share_in_place(const IbPixels *frame, Cartoon pose, IbColor color);
