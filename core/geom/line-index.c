/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/line-index.h"

#include "core/geom/measure.h"
#include "core/geom/point-tree.h"

/* Lines are sampled evenly into a k-d tree, with at most about this many points each on average. */
#define POINTS_PER_LINE 24

struct IbLineIndex {
  IbPointTree *tree;
  float reach;
};

IbLineIndex *ib_line_index_new(const IbLine *const *lines, guint n, float reach) {
  double total = 0;
  for (guint i = 0; i < n; i++)
    total += ib_line_length(lines[i]);
  double spacing = MAX(2 * reach, total / (POINTS_PER_LINE * MAX(n, 1)));

  GArray *points = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
  for (guint i = 0; i < n; i++) {
    g_autoptr(IbMeasure) measure = ib_measure_new(lines[i]);
    guint steps = (guint)(measure->length / spacing) + 1;
    for (guint step = 0; step <= steps; step++) {
      IbTreePoint point = {ib_measure_point(measure, (double)step / steps), i};
      g_array_append_val(points, point);
    }
  }
  IbLineIndex *index = g_new(IbLineIndex, 1);
  *index = (IbLineIndex){ib_point_tree_new(points), reach + spacing / 2};
  return index;
}

void ib_line_index_free(IbLineIndex *index) {
  ib_point_tree_free(index->tree);
  g_free(index);
}

guint ib_line_index_near(const IbLineIndex *index, IbPoint point, guint lines[IB_MOST_NEAR_LINES]) {
  return ib_point_tree_nearest(index->tree, point, index->reach, IB_MOST_NEAR_LINES, lines);
}
