/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/mesh.h"

/* Returns whether to cut between two joined patches of art. */
typedef gboolean (*IbCutFunc)(guint first, guint second, gpointer data);

/* Cuts the mesh between the patches that `should_cut` chooses, and rebuilds its vertices. Vertices
 * along a cut move by up to IB_CUT_SLACK of a square, equally on both sides, to smooth away the
 * steps of the grid. */
#define IB_CUT_SLACK 0.35f
void ib_mesh_cut(IbMesh *mesh, IbCutFunc should_cut, gpointer data);
