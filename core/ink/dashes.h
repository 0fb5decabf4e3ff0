/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"
#include "core/ink/dash-widths.h"

/* Reads a dashed pen. The gaps that repeat along the stroke (gaps.h) give a pattern for each kind
 * of cap. A stroke that is too short to repeat is tried with the patterns that GIMP offers. Each
 * candidate is drawn and compared with the ink, and the best is taken only if it explains the ink
 * well, and far better than a solid line does, which the dabs of a textured brush do not. */

/* Returns whether the ink is dashed, and only then sets the pen. The probe's colour and `own_fill`
 * are as in dash-widths.h. */
gboolean ib_ink_read_dashes(const IbInkProbe *probe, const IbMeasure *measure, IbPaintOp own_fill,
                            IbPen *pen);
