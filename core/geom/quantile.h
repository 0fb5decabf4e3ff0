/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The value that `share` of the others lie below. Sorts them; `n` must not be 0. */
float ib_quantile(float *values, guint n, float fraction);

static inline float ib_median(float *values, guint n) {
  return ib_quantile(values, n, 0.5f);
}
