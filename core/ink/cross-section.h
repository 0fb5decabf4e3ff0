/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/sheet.h"

/* What to look for along a stroke. */
typedef struct {
  IbInkSheet *sheet;
  IbInkCoat coat;
  IbView worst; /* spots with a poorer view than this are hidden */
  IbColor color;
} IbProbe;

/* The ink on one side of a line. */
typedef struct {
  gboolean ends; /* its edge shows; if not, the rest is unknown */
  float reach;   /* pixels: how wide it would be at full strength */
  float blur;    /* pixels: the standard deviation of its edge, with that of the pixel grid */
} IbFlank;

/* Follows the ink from `start` in the unit `direction` until it runs out. */
IbFlank ib_ink_flank(const IbProbe *probe, IbPoint start, IbPoint direction);
