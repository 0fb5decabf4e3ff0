/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/halfway.h"

/* Corrects the trajectories of two nearly aligned lattices by optical flow, until each line lies on
 * its match at all times. Each lattice stays undeformed at its own key. `reach` is about the
 * largest misalignment, in the first key's pixels. */
void ib_lattices_refine(IbLattice *const lattices[2], IbProxy *const proxies[2], float reach);
