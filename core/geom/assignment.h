/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Pairing this row with this column would gain that much over leaving both alone. */
typedef struct {
  guint row, column;
  float gain;
} IbCandidate;

/* The offers of greatest total gain that use no row or column twice: for each row, the index of
 * its offer, or -1. Offers come in order of row. By shortest augmenting paths (Jonker and
 * Volgenant 1987), which stay short when each row has few offers. */
int *ib_assign(guint rows, guint columns, const IbCandidate *candidates, guint n);
