/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/buffer.h"

/* Which ink to measure along a stroke. */
typedef struct {
  IbInkBuffer *buffer;
  IbPaintOp op;
  IbVisibility worst_visibility; /* pixels that are less visible count as hidden */
  IbColor color;
} IbInkProbe;

/* The ink's coverage profile on one side of a stroke's centre line. */
typedef struct {
  gboolean has_edge; /* the edge was found; if not, the other members are 0 */
  float width;       /* pixels: the integral of the coverage */
  float blur;        /* pixels: the standard deviation of the edge, including the grid's blur */
} IbHalfProfile;

/* Integrates the ink's coverage from `start` in the unit `direction` until the ink ends. */
IbHalfProfile ib_ink_half_profile(const IbInkProbe *probe, IbPoint start, IbPoint direction);
