/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"
#include "core/geom/measure.h"
#include "core/ink/cross-section.h"

/* Sets the cap and join of a pen whose width is known, by trying each on the ink. Where the line
 * shows only one of them, the other is the one that usually goes with it. */
void ib_ink_read_cap_and_join(const IbInkProbe *probe, const IbMeasure *measure, IbPen *pen);
