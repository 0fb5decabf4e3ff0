/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/quantile.h"
#include "core/image/color.h"

/* Whether ib_color_distance() is at most `limit`. Most colours are either very near or very far,
 * and are decided without square roots. */
static inline gboolean ib_colors_within(IbColor a, IbColor b, float limit) {
  IbColor change = ib_color_sub(a, b);
  float size = ib_color_dot(change, change), square = limit * limit;
  if (4 * size <= square * square || size > 64 * square)
    return size <= square;
  return ib_color_distance(a, b) <= limit;
}

/* Averages of colours that are robust to outliers. `n` must not be 0. */

/* The median of each channel separately. */
IbColor ib_median_color(const IbColor *colors, guint n);

/* The member of `colors` that is nearest to their median. */
IbColor ib_typical_color(const IbColor *colors, guint n);
