/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* One point of a guide path: its position in the first key and in the second, in canvas pixels. */
typedef struct {
  IbPoint from, to;
} IbGuide;
