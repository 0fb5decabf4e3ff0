/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/filter.h"

/* The colour tools that a lookup table serves badly. Threshold and Posterize have steps, which it
 * would turn into ramps, and Desaturate brings colours from outside its range into view. */

/* A way to reduce a colour to one number. All but the last take encoded channels. */
typedef enum {
  IB_MEASURE_RED,
  IB_MEASURE_GREEN,
  IB_MEASURE_BLUE,
  IB_MEASURE_ALPHA,
  IB_MEASURE_GREATEST,
  IB_MEASURE_LEAST,
  IB_MEASURE_LIGHTNESS,
  IB_MEASURE_AVERAGE,
  IB_MEASURE_LUMA,
  IB_MEASURE_LUMINANCE,
} IbMeasure;

/* Each filter runs on colours in the space of `format`. */
IbFilter ib_desaturate_filter(IbMeasure measure, const Babl *format);
IbFilter ib_threshold_filter(IbMeasure measure, float low, float high, const Babl *format);
IbFilter ib_posterize_filter(int levels, const Babl *format);
