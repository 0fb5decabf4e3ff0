/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/stroke-match.h"

/* Stroke correspondence: decides which stroke of one key becomes which stroke of the next. Strokes
 * may be drawn in any order and direction, and may split, merge, appear or vanish. The method
 * alternates a linear assignment (Jonker and Volgenant 1987) with a moving least squares warp that
 * is fitted to the pairs found (Schaefer, McPhail and Warren 2006).
 *
 * match.c takes the user's forced pairs, tests for a squash of the whole (squashed-drawing.c), and
 * groups the other strokes by part. Each group goes through these stages in match-sets.c:
 * - Unchanged strokes are set aside.
 * - guesses.c proposes motions of the whole group.
 * - pairing.c assigns and warps from each guess, and local-search.c repairs broken joints.
 * - rematch.c tries badly matched clusters again on their own.
 * - pieces.c finds strokes that split or merge.
 * - shape-match.c pairs what is left by shape alone.
 *
 * Holes are then matched within their outlines. If separate parts rotate together (shared-turn.c),
 * matching is repeated with that rotation. Last, folds.c splits outlines that flatten into lines.
 *
 * Strokes are compared through descriptor.h, match-cost.h and costs.h. alignment.h finds which
 * points correspond within one pair. Throughout, positions are in canvas pixels, angles are in
 * radians, `u` is a fraction of a line's arc length, and side 0 is the first key. */

/* `strokes` are the two keys' arrays of IbStroke; either may be empty. Returns a new array of
 * IbStrokeMatch that borrows them, in which every stroke appears, once for each of its pieces.
 * Unless a pair is forced, a stroke matches only within the part of the same name, and a hole only
 * among the holes of its outline's partner. */
GArray *ib_match_strokes(const IbTrackArt *art, GPtrArray *const strokes[2]);
