/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* Edits to the pairing of strokes in the gap that leaves the key at index `gap`, which is not the
 * last. Strokes are given by their chains, so these also work on strokes that only pass through its
 * keys. */

/* Pairs the first key's stroke of `from` with the second key's of `to`. Their old partners are
 * paired with each other. */
void ib_edit_pair(IbEdit *edit, guint gap, int from, int to);

/* Reverses the direction in which the stroke is matched to its partner. */
void ib_edit_flip_pair(IbEdit *edit, guint gap, int chain);

/* A new drawing of the start of a gap (side 0), or of just before its end (side 1). Its lines run
 * in the directions in which they are paired. */
IbDrawing *ib_prepared_gap_end(const IbPreparedScene *prepared, guint gap, int side);
