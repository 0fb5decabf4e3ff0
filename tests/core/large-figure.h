/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "tests/core/figures.h"

/* The benchmarks' figure, for a 1080p image: a megapixel of paint in a trunk and limbs of two
 * bones each, with a second pose. Returns the image. */
IbSnapshot *add_large_figure_of(IbSnapshot *image, int limbs);

static inline IbSnapshot *add_large_figure(IbSnapshot *image) {
  return add_large_figure_of(image, 10);
}
