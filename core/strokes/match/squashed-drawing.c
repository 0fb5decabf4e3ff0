/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/squashed-drawing.h"

#include "core/geom/point-tree.h"
#include "core/strokes/match/match-cost.h"
#include "core/strokes/match/squash.h"

/* Any straight line is a squashed copy of another, so this many strokes are needed as evidence. */
#define LEAST_STROKES 3

/* Each stroke must cost less than this share of the drawing's diagonal, once squashed. */
#define FIT 0.03f

/* Partners tried for each stroke. Several may share a centre, as an eye and its pupil do. */
#define CANDIDATES 4

static IbBox box_of_all(const GArray *descriptors) {
  IbBox box = ib_line_box(g_array_index(descriptors, IbStrokeDescriptor, 0).stroke->line);
  for (guint i = 1; i < descriptors->len; i++)
    box = ib_box_union(box,
                       ib_line_box(g_array_index(descriptors, IbStrokeDescriptor, i).stroke->line));
  return box;
}

static IbPointTree *index_centres(const GArray *descriptors) {
  GArray *centres = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  for (guint i = 0; i < descriptors->len; i++) {
    IbTreePoint centre = {g_array_index(descriptors, IbStrokeDescriptor, i).centre, i};
    g_array_append_val(centres, centre);
  }
  return ib_point_tree_new(centres);
}

/* The partner is NULL if no stroke of the same part lies where this one is squashed to. */
static IbStrokeMatch find_partner(const IbStroke *stroke, const IbBox boxes[2], const GArray *to,
                                  const IbPointTree *centres) {
  g_autoptr(IbLine) line = ib_line_copy(stroke->line);
  for (guint i = 0; i < line->n; i++)
    line->points[i] = ib_box_carry(boxes[0], boxes[1], line->points[i]);
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  IbStrokeDescriptor squashed;
  ib_stroke_descriptor_init(&squashed, stroke, measure);

  IbStrokeMatch pair = {.strokes = {stroke}, .warp = ib_similarity_identity(), .squashes = TRUE};
  float least = FIT * ib_norm(ib_box_size(boxes[1]));
  guint near[CANDIDATES],
      n = ib_point_tree_nearest(centres, squashed.centre, least, CANDIDATES, near);
  for (guint k = 0; k < n; k++) {
    const IbStrokeDescriptor *other = &g_array_index(to, IbStrokeDescriptor, near[k]);
    IbMatchCost match_cost = ib_match_cost(&squashed, pair.warp, other, least);
    if (match_cost.cost < least && other->stroke->part == stroke->part) {
      least = match_cost.cost;
      pair.strokes[1] = other->stroke;
      pair.direction = match_cost.reversed ? IB_DIRECTION_REVERSED : IB_DIRECTION_SAME;
    }
  }
  ib_stroke_descriptor_clear(&squashed);
  return pair;
}

GArray *ib_match_squashed_drawing(const GArray *from, const GArray *to) {
  GArray *pairs = g_array_new(FALSE, FALSE, sizeof(IbStrokeMatch));
  if (from->len < LEAST_STROKES || from->len != to->len)
    return pairs;
  IbBox boxes[2] = {box_of_all(from), box_of_all(to)};
  if (!ib_box_changes_proportions(boxes[0], boxes[1]))
    return pairs;

  g_autoptr(IbPointTree) centres = index_centres(to);
  g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < from->len; i++) {
    IbStrokeMatch pair =
        find_partner(g_array_index(from, IbStrokeDescriptor, i).stroke, boxes, to, centres);
    if (!pair.strokes[1] || !g_hash_table_add(taken, (gpointer)pair.strokes[1]))
      return g_array_set_size(pairs, 0);
    g_array_append_val(pairs, pair);
  }
  return pairs;
}
