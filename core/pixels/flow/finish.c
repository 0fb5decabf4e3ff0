/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/finish.h"

#include "core/pixels/flow/defects.h"
#include "core/pixels/flow/refine-lattices.h"
#include "core/pixels/flow/stiffen.h"
#include "core/pixels/flow/still.h"
#include "core/pixels/flow/unmatched.h"

/* If more than this share of the art conflicts, one thing is turning into another. In a whole
 * picture no outline hides the border of a cut, so less may be cut there. */
#define MAX_CUT 0.4f
#define MAX_WHOLE_CUT 0.15f

/* The share of the gap for which a conflict shows the less distorted key. It includes the middle,
 * where a single in-between falls. */
#define LONGER_SHARE 0.52f

/* A limb that is pulled out of a solid body smears or tears, but one that is pushed into it only
 * shortens. So each key shows for a share of the gap that falls as it expands, down to
 * SHORTEST_SHARE. An expansion of less than SLIGHT_EXPANSION makes little difference. */
#define SLIGHT_EXPANSION 0.01f
#define SHORTEST_SHARE 0.22f

/* The radius over which a stiffened key's motion is smoothed, as a share of the drawing's size. */
#define STIFF_RADIUS 0.13f

/* Records how far inside the other key's cut edges each vertex ends up. */
static void measure_cut_depths(IbFlow *flow, IbProxy *const proxies[2]) {
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < flow->lattices[side]->vertices->len; i++) {
      IbLatticeVertex *vertex = ib_lattice_vertex(flow->lattices[side], i);
      vertex->cut_depth = ib_texture_depth(
          proxies[!side]->texture, ib_vertex_in_other_key(vertex, side, flow->global_motion));
    }
}

static void choose_cut_time(IbFlow *flow, const IbHalfway *halfway) {
  IbDistortion first = ib_halfway_distortion(halfway, 0, 1),
               second = ib_halfway_distortion(halfway, 1, ib_affine_zoom(flow->global_motion));
  flow->distortion = MIN(first.stretched, second.stretched);
  float solidity = ib_halfway_solidity(halfway);
  first.expansion *= solidity;
  second.expansion *= solidity;
  float time = (second.expansion + SLIGHT_EXPANSION) /
               (first.expansion + second.expansion + 2 * SLIGHT_EXPANSION);
  if (flow->fills_canvas || fabsf(first.expansion - second.expansion) < SLIGHT_EXPANSION)
    time = first.stretched < second.stretched ? LONGER_SHARE : 1 - LONGER_SHARE;
  flow->cut_time = CLAMP(time, SHORTEST_SHARE, 1 - SHORTEST_SHARE);
}

void ib_flow_finish(IbFlow *flow, IbProxy *const proxies[2], float reach, float drift,
                    IbLikeness likeness) {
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

  choose_cut_time(flow, halfway);
  g_autoptr(IbConflicts) conflicts = ib_conflicts_find(halfway);
  ib_conflicts_measure(conflicts, flow);
  float most = flow->fills_canvas ? MAX_WHOLE_CUT : MAX_CUT;
  flow->dissolves = likeness == IB_LIKENESS_UNKNOWN ? flow->conflict > most
                                                    : likeness == IB_LIKENESS_OTHER_COLORS;
  ib_conflicts_resolve(conflicts, flow);
  ib_flow_find_defects(flow, halfway, conflicts);
  flow->agreement = ib_halfway_agreement(halfway);
}

void ib_flow_stiffen(IbFlow *flow, IbProxy *const proxies[2], const gboolean sides[2]) {
  for (int side = 0; side < 2; side++) {
    IbLattice *lattice = flow->lattices[side];
    float size = sqrtf(ib_rect_area(proxies[side]->texture->pixels->rect));
    if (sides[side])
      ib_lattice_stiffen(lattice, MAX(STIFF_RADIUS * size, lattice->cell_size),
                         side ? 1 / ib_affine_zoom(flow->global_motion) : 1);
  }
  measure_cut_depths(flow, proxies);
  g_autoptr(IbHalfway) halfway = ib_halfway_new(flow->lattices, proxies);
  g_autoptr(IbConflicts) conflicts = ib_conflicts_find(halfway);
  g_array_set_size(flow->defects, 0);
  ib_flow_find_defects(flow, halfway, conflicts);
}
