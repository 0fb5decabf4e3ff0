/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/mesh.h"

/* Whether to part two joined patches of art. */
typedef gboolean (*IbCutFunc)(guint first, guint second, gpointer data);

/* Parts the patches that `cuts` says, which gives the mesh new vertices. Those along a cut move by
 * up to IB_CUT_SLACK of a square, alike on both sides, so that it runs smoothly and not in steps.
 */
#define IB_CUT_SLACK 0.35f
void ib_mesh_cut(IbMesh *mesh, IbCutFunc should_cut, gpointer data);
