/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"
#include "core/geom/measure.h"
#include "core/ink/cross-section.h"

/* Sets the cap and join of a pen whose width is known, by drawing each kind and comparing it with
 * the ink. If the ink decides only one of the two, the other is its usual companion. A line of no
 * length leaves the pen unchanged. */
void ib_ink_read_cap_and_join(const IbInkProbe *probe, const IbMeasure *measure, IbPen *pen);
