/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/quantile.h"
#include "core/image/color.h"

/* Whether ib_color_distance() is at most `limit`. Colours that are plainly the same or plainly not,
 * as most are, need none of its square roots. */
static inline gboolean ib_colors_within(IbColor a, IbColor b, float limit) {
  IbColor change = ib_color_sub(a, b);
  float size = ib_color_dot(change, change), square = limit * limit;
  if (4 * size <= square * square || size > 64 * square)
    return size <= square;
  return ib_color_distance(a, b) <= limit;
}

/* The rest are averages of colours that a few wild values do not move. `n` must not be 0. */

/* Channel by channel. */
IbColor ib_median_color(const IbColor *colors, guint n);

/* The one of the colours that is nearest to their median. */
IbColor ib_typical_color(const IbColor *colors, guint n);
