/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "tests/core/art.h"

/* Paints keys for the tests of pixels. Each picture is drawn afresh wherever it is placed, so the
 * right in-between is known. */

/* The colour at a point near the origin. */
typedef IbColor (*Shader)(IbPoint point);

IbColor badge(IbPoint point); /* lopsided, in three colours, about 50 px from its centre at most */
IbColor ball(IbPoint point);  /* blue, of radius 20 */
IbColor plank(IbPoint point); /* green, from the origin to x = 100, with a dot at the far end */
IbColor photo(IbPoint point); /* opaque and busy, with no edge */

/* Scaled across and down, turned, and then put at a point. */
IbAffine placed(float across, float down, float degrees, IbPoint at);
#define AT(x, y) placed(1, 1, 0, P(x, y))

/* Paints it over what the layer has, which is cut off at the canvas unless `is_cut` is FALSE. */
IbLayer *paint_on(IbSnapshot *image, IbLayer *layer, Shader shader, IbAffine place,
                  gboolean is_cut);

/* On a new top-level layer, cut off at the canvas. */
#define add_picture(image, name, shader, place)                                                    \
  paint_on(image, add_layer(image, name), shader, place, TRUE)

/* The keys "a", "b" and so on. */
IbSnapshot *pictures_of(Shader shader, const IbAffine *places, guint n);
#define PICTURES(shader, ...)                                                                      \
  pictures_of(shader, (IbAffine[]){__VA_ARGS__}, G_N_ELEMENTS(((IbAffine[]){__VA_ARGS__})))

/* The mean difference, 0 to 1, over the pixels that either has, between a frame and a layer. */
float frame_error(const IbAnimation *animation, double position, const IbLayer *wanted);

/* The same for one picture in one place. */
float picture_error(const IbAnimation *animation, double position, Shader shader, IbAffine place);

/* Where the frame's alpha balances. */
IbPoint balance_at(const IbAnimation *animation, double position);

/* What resampling leaves, with an error of under half a pixel in place. */
#define RESAMPLED 0.02f
