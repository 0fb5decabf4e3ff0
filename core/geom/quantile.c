/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/quantile.h"

#include <stdlib.h>

#include "core/geom/order.h"

static int compare(const void *a, const void *b) {
  return IB_COMPARE(*(const float *)a, *(const float *)b);
}

float ib_quantile(float *values, guint n, float fraction) {
  qsort(values, n, sizeof *values, compare);
  return values[MIN((guint)(fraction * n), n - 1)];
}
