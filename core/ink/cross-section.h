/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/buffer.h"

/* What to look for along a stroke. */
typedef struct {
  IbInkBuffer *buffer;
  IbPaintOp op;
  IbVisibility worst_visibility; /* spots with a poorer view than this are hidden */
  IbColor color;
} IbInkProbe;

/* The ink on one side of a line. */
typedef struct {
  gboolean has_edge; /* its edge shows; if not, the rest is unknown */
  float width;       /* pixels: how wide it would be at full strength */
  float blur;        /* pixels: the standard deviation of its edge, with that of the pixel grid */
} IbHalfProfile;

/* Follows the ink from `start` in the unit `direction` until it runs out. */
IbHalfProfile ib_ink_half_profile(const IbInkProbe *probe, IbPoint start, IbPoint direction);
