/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/lattice.h"

/* Smooths a lattice's trajectories, so that its paint keeps its shape. Each vertex follows the
 * rigid motion that best fits the trajectories within about `radius` of it, which is moving least
 * squares (Schaefer, McPhail and Warren 2006). The radius is in the key's pixels, each of which is
 * `scale` of the trajectories'. */
void ib_lattice_stiffen(IbLattice *lattice, float radius, float scale);
