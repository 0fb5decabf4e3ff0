/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* Edits to the pairing in the gap that leaves the key `gap`, which is not the last. Strokes are
 * given by their threads, so these also work on those that only pass through its keys. */

/* Makes the first key's stroke of `from` go to the second key's of `to`. Their old partners get
 * each other. */
void ib_edit_pair(IbEdit *edit, guint gap, int from, int to);

/* Makes the stroke's start go to the end of its partner that it does not go to now. */
void ib_edit_flip_pair(IbEdit *edit, guint gap, int chain);

/* The drawing at the start of a gap (side 0), or as it arrives at its end, with lines that run as
 * they are paired. */
IbDrawing *ib_prepared_gap_end(const IbPreparedScene *prepared, guint gap, int side);
