/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/ink/sheet.h"
#include "core/model/stroke.h"

/* Counts of pixels that say how a finished drawing compares with the ink. An edge may be a pixel
 * out without counting. */
typedef struct {
  gsize outlined; /* drawn as an outline */
  gsize off;      /* of those, unlike the ink */
  gsize stray;    /* ink unlike the bare ground or the fill that is drawn there */
  gsize cut_off;  /* drawn on the canvas, but beyond all of the ink */
} IbInkMatch;

/* `strokes` are those that were drawn, from the back. */
IbInkMatch ib_ink_match(const IbInkSheet *sheet, const GPtrArray *strokes);
