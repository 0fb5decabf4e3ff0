/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A possible pair, and what it gains over leaving both its row and its column unmatched. */
typedef struct {
  guint row, column;
  float gain;
} IbCandidate;

/* Solves a sparse assignment problem: chooses the candidates of greatest total gain that use no row
 * or column twice. The `n` candidates must be sorted by row. Returns, for each row, the index of
 * its candidate or -1; free it with g_free().
 *
 * The method is shortest augmenting paths (Jonker and Volgenant 1987), which stay short when each
 * row has few candidates. */
int *ib_assign(guint rows, guint columns, const IbCandidate *candidates, guint n);
