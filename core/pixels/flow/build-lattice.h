/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/trajectories.h"

/* A new lattice over everything visible in one key, whose vertices interpolate the trajectories of
 * that key's graph. Cells that move furthest are in front. */
IbLattice *ib_build_lattice(const IbTrajectories *trajectories);
