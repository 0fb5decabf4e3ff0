/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Keys can be closer in time than a format's shortest frame. A key that comes too soon is delayed,
 * at the cost of the gap after it, so that a brief flash still shows. Where the delays of several
 * keys would add up to a whole frame, the keys inside that run get no frame of their own, and the
 * caller resamples the run evenly. */

/* Milliseconds. Times that differ by less are equal, and differ only by floating-point error. */
#define IB_TIME_EPSILON 1e-5

typedef struct {
  guint key;
  double time; /* milliseconds; when it shows */
} IbSpacedKey;

/* Returns the IbSpacedKey of each key that gets a frame, in order and at least `shortest` apart.
 * `times` has `gaps` + 1 rising values. The first key shows at its own time, and the last at `end`,
 * which must be at least `shortest` later. */
GArray *ib_space_keys(const double *times, guint gaps, double end, double shortest);
