/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/figure.h"

#include "core/pixels/layers/exposure.h"
#include "core/pixels/layers/layers.h"
#include "core/pixels/objects/match-state.h"
#include "core/pixels/objects/review.h"

/* Costs are shares of the figure that look wrong. Layers are tried once a sheet costs MIN_COST, and
 * must leave less than CLEAR_WIN of that, since a sheet also blends what was redrawn. Layers that
 * cost MAX_COST have been cut wrongly. */
#define MIN_COST 0.04f
#define CLEAR_WIN 0.3f
#define MAX_COST 0.07f

/* If more than this share of a figure cuts, the parts that blend no longer fit those that do not.
 */
#define MAX_BLENDED_JUMP 0.05f

/* The least cost of a sheet that crushes the art somewhere. */
#define CRUSH_COST 0.12f

/* The cost of ib_layered_drawing_exposure(), which grows with its square: a nick goes unseen, and a
 * tear looks worse than any jump. */
#define EXPOSURE_COST 2.0f

/* The cost of a joint that slips by the drawing's whole size. Some parts do slide, such as the
 * loose feet of a cartoon. */
#define SLIP_COST 0.04f

/* The step in rank between layers. They stay together, at their sheet's place among other objects.
 */
#define LAYER_RANK 0.0001f

static void pose(const IbLink *link, const IbLayeredDrawing *drawing, guint index) {
  for (int side = 0; side < 2; side++)
    for (int sample = 0; sample < IB_TRAJECTORY_SAMPLES; sample++) {
      IbSimilarity place = ib_drawing_layer_pose(drawing, index, side, ib_trajectory_time(sample));
      const IbLattice *lattice = link->flow->lattices[side];
      for (guint i = 0; i < lattice->vertices->len; i++) {
        IbLatticeVertex *vertex = ib_lattice_vertex(lattice, i);
        vertex->trajectory.at[sample] = ib_similarity_apply(place, vertex->source);
      }
    }
}

/* Every layer has the same global motion, so that turns and routes carry the figure whole. */
static void link_layer(const IbLayeredDrawing *drawing, guint index, IbPixels *const pictures[2],
                       IbSurface surface, GPtrArray *links) {
  if (!pictures[0] || !pictures[1])
    return;
  g_autoptr(GPtrArray) no_lines = g_ptr_array_new();
  g_autoptr(IbMatchState) state = ib_match_state_new(pictures, surface, no_lines);
  g_autoptr(IbObject) first = ib_match_state_unmatched(state, 0);
  g_autoptr(IbObject) second = ib_match_state_unmatched(state, 1);
  IbLink *link = ib_link_new_rigid((IbObject *[]){first, second},
                                   ib_affine_of(ib_articulation_motion(drawing->articulation)));
  pose(link, drawing, index);
  link->is_layer = TRUE;
  g_ptr_array_add(links, link);
}

static GPtrArray *link_layers(const IbLayeredDrawing *drawing, IbSurface surface) {
  GPtrArray *links = ib_links_new();
  for (guint i = 0; i < drawing->layers->len; i++)
    link_layer(drawing, i, ib_drawing_layer(drawing, i)->backings, surface, links);
  for (guint i = 0; i < drawing->layers->len; i++)
    link_layer(drawing, i, ib_drawing_layer(drawing, i)->pictures, surface, links);
  return links;
}

/* Returns NULL unless the layers cost less than `limit`. */
static GPtrArray *try_layers(const IbLink *sheet, IbSurface surface, const IbReviewer *reviewer,
                             float limit) {
  g_autoptr(IbLayeredDrawing) drawing =
      ib_layers_find((const IbTexture *[]){sheet->ends[0].texture, sheet->ends[1].texture},
                     ib_affine_zoom(sheet->flow->global_motion), surface.is_pixel_art);
  if (!drawing)
    return NULL;
  float cost = drawing->loss + EXPOSURE_COST * glm_pow2(ib_layered_drawing_exposure(drawing)) +
               SLIP_COST * ib_articulation_slip(drawing->articulation) / drawing->size;
  if (cost >= limit)
    return NULL;
  g_autoptr(GPtrArray) links = link_layers(drawing, surface);
  cost += links->len > 0 ? ib_review_layers(reviewer, links) : 1;
  for (guint i = 0; i < links->len; i++)
    ((IbLink *)links->pdata[i])->flow->conflict = cost;
  return cost < limit ? g_steal_pointer(&links) : NULL;
}

/* Tries the keys blended, then one at a time, and then with any that breaks stiffened. It stops at
 * the first that passes its review, and returns the jump. */
static float settle_sheet(const IbLink *sheet, const IbReviewer *reviewer) {
  IbReview review = ib_review_sheet(reviewer);
  if (review.jump > MAX_BLENDED_JUMP || MAX(review.breaks[0], review.breaks[1]) > IB_BREAK_NONE) {
    ib_flow_cut_whole(sheet->flow);
    review = ib_review_sheet(reviewer);
  }
  /* Stiffening makes a jump, which is worse than a slight break unless there is one already. */
  IbBreak least = review.jump > MAX_BLENDED_JUMP ? IB_BREAK_SLIGHT : IB_BREAK_PLAIN;
  gboolean sides[] = {review.breaks[0] >= least, review.breaks[1] >= least};
  if (sides[0] || sides[1]) {
    ib_flow_repair(sheet->flow,
                   (const IbTexture *[]){sheet->ends[0].texture, sheet->ends[1].texture}, sides);
    review = ib_review_sheet(reviewer);
  }
  ib_review_report(reviewer, &review);
  return review.jump;
}

void ib_link_add_figure(IbLink *sheet, IbSurface surface, GPtrArray *links) {
  IbFlow *flow = sheet->flow;
  if (flow->fills_canvas || flow->pins->len > 0) {
    g_ptr_array_add(links, sheet);
    return;
  }
  g_autoptr(IbReviewer) reviewer = ib_reviewer_new(sheet, surface.is_pixel_art);
  gboolean is_crushed = flow->defects->len > 0;
  float jump = flow->dissolves ? 0 : settle_sheet(sheet, reviewer);
  float cost = MAX(MAX(jump, ib_flow_cost(flow)), is_crushed * CRUSH_COST);
  GPtrArray *layers = !surface.is_see_through && cost >= MIN_COST
                          ? try_layers(sheet, surface, reviewer, MIN(CLEAR_WIN * cost, MAX_COST))
                          : NULL;
  if (layers) {
    for (guint i = 0; i < layers->len; i++)
      ((IbLink *)layers->pdata[i])->rank = sheet->rank + (links->len + i + 1) * LAYER_RANK;
    ib_link_free(sheet);
    g_ptr_array_extend_and_steal(links, layers);
  } else {
    g_ptr_array_add(links, sheet);
  }
}
