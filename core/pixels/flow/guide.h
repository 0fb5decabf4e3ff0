/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* Where a point of a guide path is in each key. */
typedef struct {
  IbPoint from, to;
} IbGuide;
