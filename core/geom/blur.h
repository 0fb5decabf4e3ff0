/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"

/* Close to a Gaussian blur of that standard deviation. Nothing lies beyond the rectangle. */
void ib_coverage_blur(IbCoverage *coverage, float deviation);

/* Each byte becomes the mean of those within `radius` pixels each way, as far as the image goes. */
void ib_box_blur(guint8 *data, int width, int height, int radius, gboolean rounds_up);
