/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/stroke-match.h"

/* An array of IbStrokeMatch in which each of the strokes appears, once for each of its pieces.
 * Forced pairs come first; then parts pair only with their namesakes, and holes only with the holes
 * of their outline's partner. */
GArray *ib_match_strokes(const IbTrackArt *art, GPtrArray *const strokes[2]);
