/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/color.h"

static float channel_distance(float a, float b) {
  /* The square root is near enough to sRGB's curve, and much cheaper. */
  return fabsf(sqrtf(MAX(a, 0)) - sqrtf(MAX(b, 0)));
}

float ib_color_distance(IbColor a, IbColor b) {
  /* Channels are weighted by alpha, so that a faint pixel of any colour is near to transparent. */
  float red = channel_distance(a.r * a.a, b.r * b.a),
        green = channel_distance(a.g * a.a, b.g * b.a);
  float blue = channel_distance(a.b * a.a, b.b * b.a), alpha = fabsf(a.a - b.a);
  return MAX(MAX(red, green), MAX(blue, alpha));
}
