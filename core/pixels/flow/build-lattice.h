/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/trajectories.h"

/* A lattice over all that shows in the flight's key, whose knots go as the flight takes them. What
 * moves furthest is in front. */
IbLattice *ib_build_lattice(const IbTrajectories *trajectories);
