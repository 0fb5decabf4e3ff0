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

/* An array of IbStrokeSpan. A part that goes nowhere from a key gets a span of no length, there
 * only. */
GPtrArray *ib_stroke_spans_find(const IbTrackArt *art, IbWarnings *warnings);
