/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/track-art.h"
#include "core/motion/span.h"

/* The strokes of all parts that go from one key to another with no key of their own between. */
typedef struct {
  IbSpan keys;
  GPtrArray *strokes[2]; /* IbStroke, borrowed, at each end; one may be empty */
} IbStrokeSpan;

/* Returns an array of IbStrokeSpan. A named part that ends at a key may get a span of no length,
 * which shows it on that key alone. */
GPtrArray *ib_stroke_spans_find(const IbTrackArt *art, IbWarnings *warnings);
