/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/lattice.h"
#include "core/pixels/flow/proxy.h"

/* Stops the vertices that move less than about `reach` pixels where both keys look the same, so
 * that what the artist left alone does not shimmer. The flow must have no global motion. */
void ib_lattice_keep_still(IbLattice *lattice, IbProxy *const proxies[2], float reach);
