/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/lattice.h"
#include "core/pixels/flow/proxy.h"

/* Returns a new lattice that covers the proxy's art, in at most that many cells. Its vertices stay
 * where they are. */
IbLattice *ib_build_lattice(const IbProxy *proxy, guint cells);

/* Orders the cells from back to front. What moves further is taken to be in front. */
void ib_lattice_sort(IbLattice *lattice);
