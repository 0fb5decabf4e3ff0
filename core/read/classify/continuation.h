/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Layers called "walk 1", "walk 2", "jump 1" and "jump 2" may be two actions of one figure, or two
 * figures that move at once. These functions compare the last key of one series with the first key
 * of the series above it. */

/* Whether the second series starts on the canvas near where the first ends. */
gboolean ib_series_starts_near(const IbClassification *classes, IbClassifiedLayer *last,
                               IbClassifiedLayer *first);

/* Whether, in addition, the user has numbered both layers, and their paths draw the same figure. */
gboolean ib_series_continues(const IbClassification *classes, IbClassifiedLayer *last,
                             IbClassifiedLayer *first);
