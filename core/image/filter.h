/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/blend.h"
#include "core/image/raster.h"

/* One of a layer group's filters, which the core can run on any pixels without knowing what it
 * does. Any number of threads may run one at once. */
typedef struct {
  /* Changes the raster in place. `zoom` is its size in relation to the image's, by which distances
   * such as a blur's radius are scaled. */
  void (*run)(gconstpointer data, IbRaster *raster, float zoom);
  gpointer data;
  GDestroyNotify free_data;
  IbDigest digest; /* of what `run` does, to notice changes */

  float opacity;
  gboolean blends; /* its result is blended with its input, and does not take the place of that */
  IbBlend blend;
  IbPixels *selection; /* owned: its alpha says where on the canvas the filter acts; or NULL */
} IbFilter;

/* An empty array of IbFilter, which owns their data. */
GArray *ib_filters_new(void);

/* Runs the filters in order. `view` leads from the canvas to the raster. */
void ib_filters_run(const GArray *filters, IbRaster *raster, IbAffine view);

/* Either may be NULL. */
gboolean ib_filters_equal(const GArray *these, const GArray *those);
