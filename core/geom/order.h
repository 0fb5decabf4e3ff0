/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* -1, 0 or 1 as `a` is less than, equal to or greater than `b`, for sorting. */
#define IB_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static inline int ib_compare_doubles(const void *a, const void *b) {
  return IB_COMPARE(*(const double *)a, *(const double *)b);
}
