/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* The value below which `fraction` of the values lie. Sorts them in place; `n` must not be 0. */
float ib_quantile(float *values, guint n, float fraction);

static inline float ib_median(float *values, guint n) {
  return ib_quantile(values, n, 0.5f);
}
