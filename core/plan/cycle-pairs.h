/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/stroke-spans.h"

/* A stroke that the user has led through the keys must come back to where it started, however much
 * another may look like it there.
 *
 * Returns a new array of IbForcedPair for the span that closes a cycle: the track's own, and before
 * them one for each chain of strokes that has a forced pair somewhere along it. `spans` are all the
 * track's IbStrokeSpans. */
GArray *ib_cycle_pairs(const IbTrackArt *art, const GPtrArray *spans, const IbStrokeSpan *closing);
