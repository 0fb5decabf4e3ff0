/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/track-art.h"

/* The strokes of all parts that go from one key to another with no key of their own between. */
typedef struct {
  guint first, last;     /* keys; in a cycle the first key is also counted after the last */
  GPtrArray *strokes[2]; /* IbStroke, borrowed, at each end; one may be empty */
} IbStrokeSpan;

/* An array of IbStrokeSpan. A part that goes nowhere from a key gets a span of no length, there
 * only. */
GPtrArray *ib_stroke_spans_find(const IbTrackArt *art, IbWarnings *warnings);
