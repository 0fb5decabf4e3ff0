/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/edit.h"

/* Moves the stroke chains past the next stroke in front (1) or behind (-1), in every key or else in
 * the one at the edit's time, which it makes if need be. Returns whether any moved. */
gboolean ib_edit_raise_strokes(IbEdit *edit, const GArray *chains, int step, gboolean everywhere);
