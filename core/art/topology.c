/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/art/topology.h"

#include "core/geom/order.h"

/* Holes are large from this share of the painted area. */
#define LARGE 0.03

/* Many shapes are missing from this number on, if they are also this share of the other key's. */
#define MANY 3
#define MANY_SHARE 0.25

typedef struct {
  guint shapes;
  double painted; /* in pixels */
  GArray *holes;  /* double: their areas, smallest first */
} Topology;

static Topology topology_of(const IbKeyArt *key, GArray *holes) {
  Topology topology = {.holes = holes};
  ib_strokes_find_shapes(key->strokes);
  for (guint i = 0; i < key->strokes->len; i++) {
    const IbStroke *stroke = key->strokes->pdata[i];
    if (!ib_style_has_fill(&stroke->style))
      continue;
    gboolean is_hole = FALSE;
    for (const IbStroke *outer = stroke->outline; outer; outer = outer->outline)
      is_hole = !is_hole;
    double area = fabs(ib_line_area(stroke->line));
    topology.painted += is_hole ? -area : area;
    topology.shapes += !is_hole;
    if (is_hole)
      g_array_append_val(holes, area);
  }
  g_array_sort(holes, ib_compare_doubles);
  return topology;
}

static gboolean loses_hole(const Topology *from, const Topology *to) {
  double lost = 0;
  for (guint i = 0; i + to->holes->len < from->holes->len; i++)
    lost += g_array_index(from->holes, double, i);
  return lost > LARGE * from->painted && to->painted - from->painted < lost / 2;
}

gboolean ib_topologies_differ(const IbKeyArt *a, const IbKeyArt *b) {
  g_autoptr(GArray) first_holes = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GArray) second_holes = g_array_new(FALSE, FALSE, sizeof(double));
  Topology first = topology_of(a, first_holes), second = topology_of(b, second_holes);
  guint most = MAX(first.shapes, second.shapes), missing = most - MIN(first.shapes, second.shapes);
  if (missing > 0)
    return missing >= MAX(MANY, MANY_SHARE * most);
  return loses_hole(&first, &second) || loses_hole(&second, &first);
}
