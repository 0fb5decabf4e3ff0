/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/lattice.h"
#include "core/pixels/flow/guide.h"

/* Membrane (harmonic) interpolation of guides over two pictures that fill `frame`. It sets straight
 * trajectories that follow the `n` guides, keep the frame's border still, and are as smooth as they
 * can be in between. So nothing tears, whatever the pictures show. */
void ib_lattices_follow_membrane(IbLattice *const lattices[2], IbRect frame, const IbGuide *guides,
                                 guint n);
