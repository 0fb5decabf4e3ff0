/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"

/* Close to a Gaussian blur of that standard deviation. Nothing lies beyond the rectangle. */
void ib_coverage_blur(IbCoverage *coverage, float deviation);
