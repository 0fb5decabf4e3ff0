/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/finish.h"

#include "core/pixels/flow/conflicts.h"
#include "core/pixels/flow/refine-lattices.h"
#include "core/pixels/flow/still.h"
#include "core/pixels/flow/unmatched.h"

/* Records how far inside the other key's cut edges each vertex ends up. */
static void measure_cut_depths(IbFlow *flow, IbProxy *const proxies[2]) {
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < flow->lattices[side]->vertices->len; i++) {
      IbLatticeVertex *vertex = ib_lattice_vertex(flow->lattices[side], i);
      vertex->cut_depth = ib_texture_depth(
          proxies[!side]->texture, ib_vertex_in_other_key(vertex, side, flow->global_motion));
    }
}

float ib_flow_finish(IbFlow *flow, IbProxy *const proxies[2], float reach, float drift) {
  measure_cut_depths(flow, proxies);
  ib_lattices_refine(flow->lattices, proxies, reach);
  IbRect rect = proxies[0]->texture->pixels->rect;
  if (ib_affine_distance(flow->global_motion, ib_affine_identity(), rect) == 0)
    for (int side = 0; side < 2; side++)
      ib_lattice_keep_still(flow->lattices[side], proxies, drift);

  measure_cut_depths(flow, proxies);
  g_autoptr(IbHalfway) halfway = ib_halfway_new(flow->lattices, proxies);
  for (int side = 0; side < 2; side++)
    ib_flow_mark_unmatched(halfway, side, flow->global_motion);
  g_autoptr(IbConflicts) conflicts = ib_conflicts_find(halfway);
  ib_conflicts_cut(conflicts);
  ib_conflicts_list(conflicts, flow->conflicts);
  return ib_halfway_agreement(halfway);
}
