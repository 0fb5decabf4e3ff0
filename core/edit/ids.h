/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Sets of ids, as arrays of int. */
GArray *ib_ids_new(void);
gboolean ib_ids_have(const GArray *ids, int id);
void ib_ids_add(GArray *ids, int id);
void ib_ids_toggle(GArray *ids, int id);
