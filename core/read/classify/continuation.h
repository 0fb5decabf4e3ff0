/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* "walk 1", "walk 2", "jump 1", "jump 2" may be one figure's moves in turn, or two figures. These
 * compare the last key of one series with the first of the series above. */

/* Whether the second series starts about where the first leaves off. */
gboolean ib_series_starts_near(const IbClassification *classes, IbClassifiedLayer *last,
                               IbClassifiedLayer *first);

/* Whether it also is numbered by hand, and its paths draw the same figure. */
gboolean ib_series_continues(const IbClassification *classes, IbClassifiedLayer *last,
                             IbClassifiedLayer *first);
