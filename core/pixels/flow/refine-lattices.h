/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/halfway.h"

/* Moves the tracks of two lattices that nearly agree until each line lies on its partner, at every
 * moment. Each stays as drawn at its own key. `reach` is about how far apart they may be, in the
 * first key's pixels. */
void ib_lattices_refine(IbLattice *const lattices[2], IbProxy *const proxies[2], float reach);
