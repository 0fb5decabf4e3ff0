/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/match/stroke-match.h"

/* Stroke correspondence: decides which stroke of one key becomes which stroke of the next. Strokes
 * may be drawn in any order and direction, and may split, merge, appear or vanish. The method
 * alternates a linear assignment (Jonker and Volgenant 1987) with a moving least squares warp that
 * is fitted to the pairs found (Schaefer, McPhail and Warren 2006).
 *
 * match.c takes the user's forced pairs, and groups the other strokes by part. Each group goes
 * through these stages in match-sets.c:
 * - unchanged.h sets aside still strokes, and equal marks that shift onto each other.
 * - pairing.h assigns and warps from a few guesses (guesses.h, reflection.h) at the motion of the
 *   whole, and local-search.h repairs broken joints.
 * - rematch.h tries things that fit badly again on their own.
 * - pieces.h finds lines that split or merge.
 *
 * stack-order.h then corrects filled shapes by their order, and holes are matched within their
 * outlines. Last, extension.h finds lines that only grow, and fill-splits.h shapes that divide.
 *
 * Strokes are compared through descriptor.h, match-cost.h and costs.h. Throughout, positions are in
 * canvas pixels, angles are in radians, `u` is a fraction of a line's arc length, and side 0 is the
 * first key. */

/* `strokes` are the two keys' arrays of IbStroke; either may be empty. Returns a new array of
 * IbStrokeMatch that borrows them, in which every stroke appears, once for each piece or copy.
 * Unless a pair is forced, a stroke matches only within the part of the same name, and a hole only
 * among the holes of its outline's partner. */
GArray *ib_match_strokes(const IbTrackArt *art, GPtrArray *const strokes[2]);
