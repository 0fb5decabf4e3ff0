/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/raster.h"

/* One of a layer group's filters, which the core can run on any pixels without knowing what it
 * does. Any number of threads may run one at once. */
typedef struct {
  /* Changes the raster in place. `zoom` is its size in relation to the image's, by which distances
   * such as a blur's radius are scaled. */
  void (*run)(gconstpointer data, IbRaster *raster, float zoom);
  gpointer data;
  GDestroyNotify free_data;
  IbDigest digest; /* of what it does, to notice changes */
} IbFilter;

/* An empty array of IbFilter, which owns their data. */
GArray *ib_filters_new(void);

/* Runs the filters in order. */
void ib_filters_run(const GArray *filters, IbRaster *raster, float zoom);

/* Either may be NULL. */
gboolean ib_filters_equal(const GArray *these, const GArray *those);
