/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/alignment.h"

#include "core/geom/order.h"
#include "core/strokes/match/descriptor.h"
#include "core/strokes/match/symmetry.h"

#define N IB_MISMATCH_POINTS

/* Starts tried round a closed line, and how many of the best are worked out in full. */
#define STARTS (2 * N)
#define FINALISTS 4

/* Times that the step is halved in refining a start. */
#define HALVINGS 9

/* How far a start may shift so that two corners meet there, as a share of the line. */
#define CORNER_REACH 0.09

/* A closed line with less area than this share of its length squared has no clear orientation. */
#define LEAST_AREA 0.004

/* The greatest share of its cost that an alignment saves by having one fixed corner. */
#define PIVOT_BONUS 0.2f

/* Outlines that no rotation or squash fits to within this share of their radius differ in shape. */
#define OTHER_SHAPE 0.13f

typedef struct {
  const IbMeasure *const *lines;
  const GArray *corners[2];
  float expected;
  GArray *found;
} Aligner;

typedef struct {
  IbKnot knot;
  gboolean reversed;
  float cost;
} Start;

static gboolean is_closed(const Aligner *aligner, int side) {
  return aligner->lines[side]->line->closed;
}

static IbMismatch evaluate(const Aligner *aligner, const GArray *knots) {
  IbPoint from[N], to[N];
  double steps = is_closed(aligner, 0) && is_closed(aligner, 1) ? N : N - 1;
  for (guint i = 0; i < N; i++) {
    double u = g_array_index(knots, IbKnot, 0).u[0] + i / steps;
    from[i] = ib_measure_point(aligner->lines[0], u);
    to[i] = ib_measure_point(aligner->lines[1], ib_knots_map(knots, 0, u));
  }
  return ib_mismatch(from, to, !is_closed(aligner, 0) && !is_closed(aligner, 1), aligner->expected);
}

static GArray *even_knots(Start start) {
  IbKnot ends[2] = {start.knot,
                    {{start.knot.u[0] + 1, start.knot.u[1] + (start.reversed ? -1 : 1)}}};
  return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(IbKnot)), ends, 2);
}

/* The factor on the cost for corners and ends that do not move. One is a pivot, and breaks the tie
 * between two ways to fall over. Several show that the line bends, and does not rotate as a
 * whole. */
static float fixed_point_discount(const Aligner *aligner, const GArray *knots) {
  int count = 0;
  float least = G_MAXFLOAT;
  for (guint i = is_closed(aligner, 0); i < knots->len; i++) {
    const double *u = g_array_index(knots, IbKnot, i).u;
    float distance = ib_distance(ib_measure_point(aligner->lines[0], u[0]),
                                 ib_measure_point(aligner->lines[1], u[1]));
    count += distance < IB_SAME_POSITION;
    least = MIN(least, distance);
  }
  float length = aligner->lines[0]->length + 1;
  return count > 1 ? 1.0f / (count * count) : 1 - PIVOT_BONUS * length / (length + least);
}

static void add(Aligner *aligner, Start start) {
  GArray *knots = ib_match_corners(aligner->corners, start.knot, start.reversed);
  IbAlignment alignment = {knots, evaluate(aligner, knots)};
  alignment.mismatch.cost *= fixed_point_discount(aligner, knots);
  g_array_append_val(aligner->found, alignment);
}

/* The start at `u` = `shift` on the closed line, or on the second if both are closed. */
static Start start_at(const Aligner *aligner, double shift, gboolean reversed) {
  Start start = {{{0, reversed}}, reversed, 0};
  start.knot.u[is_closed(aligner, 1)] = shift;
  g_autoptr(GArray) knots = even_knots(start);
  start.cost = evaluate(aligner, knots).cost;
  return start;
}

static Start refine(const Aligner *aligner, Start best) {
  for (int halving = 1; halving <= HALVINGS; halving++) {
    double middle = best.knot.u[is_closed(aligner, 1)], step = ldexp(1.0 / STARTS, -halving);
    for (int sign = -1; sign <= 1; sign += 2) {
      Start other = start_at(aligner, middle + sign * step, best.reversed);
      if (other.cost < best.cost)
        best = other;
    }
  }
  return best;
}

static double cyclic_distance(double a, double b) {
  return fabs(remainder(a - b, 1));
}

/* Moves the start of two closed lines to the best pair of corners that nearly meet already. */
static gboolean start_at_corners(const Aligner *aligner, Start *start) {
  double shift = start->knot.u[1];
  float best = 0;
  for (guint i = 0; i < aligner->corners[0]->len; i++)
    for (guint j = 0; j < aligner->corners[1]->len; j++) {
      const IbCorner *a = &g_array_index(aligner->corners[0], IbCorner, i),
                     *b = &g_array_index(aligner->corners[1], IbCorner, j);
      double miss = cyclic_distance(shift + (start->reversed ? -a->place : a->place), b->place);
      float gain = ib_corner_gain(a, b, start->reversed) * (1 - miss / CORNER_REACH);
      if (gain > best) {
        best = gain;
        start->knot = (IbKnot){{a->place, b->place}};
      }
    }
  return best > 0;
}

/* A closed line that opens is cut at a corner, if there is one near. */
static gboolean cut_at_corner(const Aligner *aligner, Start *start) {
  int side = is_closed(aligner, 1);
  double wanted = start->knot.u[side], least = CORNER_REACH / 2;
  for (guint i = 0; i < aligner->corners[side]->len; i++) {
    double u = g_array_index(aligner->corners[side], IbCorner, i).place;
    if (cyclic_distance(u, wanted) < least) {
      least = cyclic_distance(u, wanted);
      start->knot.u[side] = u;
    }
  }
  return least < CORNER_REACH / 2;
}

/* A shape that bends fits no rotation or squash, but may have a fixed corner to start from. */
static void add_from_fixed_corner(Aligner *aligner, gboolean reversed) {
  Start start = {.reversed = reversed};
  float best = 0;
  for (guint i = 0; i < aligner->corners[0]->len; i++) {
    const IbCorner *a = &g_array_index(aligner->corners[0], IbCorner, i);
    IbPoint point = ib_measure_point(aligner->lines[0], a->place);
    for (guint j = 0; j < aligner->corners[1]->len; j++) {
      const IbCorner *b = &g_array_index(aligner->corners[1], IbCorner, j);
      if (ib_corner_gain(a, b, reversed) > best &&
          ib_distance(point, ib_measure_point(aligner->lines[1], b->place)) < IB_SAME_POSITION) {
        best = ib_corner_gain(a, b, reversed);
        start.knot = (IbKnot){{a->place, b->place}};
      }
    }
  }
  if (best > 0)
    add(aligner, start);
}

static int cheapest_start(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const Start *)a)->cost, ((const Start *)b)->cost);
}

/* Adds the alignments at the best local minima of the cost over all starts. */
static void add_closed(Aligner *aligner, gboolean reversed) {
  Start all[STARTS];
  for (int i = 0; i < STARTS; i++)
    all[i] = start_at(aligner, i / (double)STARTS, reversed);
  g_autoptr(GArray) minima = g_array_new(FALSE, FALSE, sizeof(Start));
  for (int i = 0; i < STARTS; i++)
    if (all[i].cost <= all[(i + 1) % STARTS].cost &&
        all[i].cost <= all[(i + STARTS - 1) % STARTS].cost)
      g_array_append_val(minima, all[i]);
  g_array_sort(minima, cheapest_start);

  for (guint i = 0; i < MIN(minima->len, FINALISTS); i++) {
    Start start = refine(aligner, g_array_index(minima, Start, i));
    if (is_closed(aligner, 0) && is_closed(aligner, 1))
      start_at_corners(aligner, &start);
    else
      cut_at_corner(aligner, &start);
    add(aligner, start);
  }
  if (is_closed(aligner, 0) && is_closed(aligner, 1))
    add_from_fixed_corner(aligner, reversed);
}

/* Keeps the orientation of outlines, since one that changed it would turn inside out. */
static IbDirection direction_by_area(const IbMeasure *const lines[2]) {
  double product = 1;
  for (int side = 0; side < 2; side++) {
    double area = lines[side]->line->closed ? ib_line_area(lines[side]->line) : 0;
    product *= fabs(area) > LEAST_AREA * lines[side]->length * lines[side]->length ? area : 0;
  }
  return product > 0 ? IB_DIRECTION_SAME : product < 0 ? IB_DIRECTION_REVERSED : IB_DIRECTION_AUTO;
}

static void clear_alignment(gpointer alignment) {
  g_array_unref(((IbAlignment *)alignment)->knots);
}

static int cheapest_alignment(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const IbAlignment *)a)->mismatch.cost,
                    ((const IbAlignment *)b)->mismatch.cost);
}

/* For symmetric outlines of different shapes, puts an alignment that keeps the symmetry first.
 * Otherwise a star that becomes a heart would roll, to bring a point to the heart's tip. */
static void prefer_symmetry(Aligner *aligner, gboolean reversed) {
  IbMismatch best = g_array_index(aligner->found, IbAlignment, 0).mismatch;
  if (best.cost < OTHER_SHAPE * (1 + fabsf(best.turn - aligner->expected)))
    return;
  GArray *knots = ib_symmetry_knots(aligner->lines, aligner->corners, reversed, aligner->expected);
  IbAlignment symmetric = {knots, {best.cost, aligner->expected}};
  if (knots)
    g_array_prepend_val(aligner->found, symmetric);
}

GArray *ib_alignments_find(const IbMeasure *const lines[2], IbDirection direction, float expected) {
  g_autoptr(GArray) first = ib_corners_find(lines[0]);
  g_autoptr(GArray) second = ib_corners_find(lines[1]);
  Aligner aligner = {
      lines, {first, second}, expected, g_array_new(FALSE, FALSE, sizeof(IbAlignment))};
  g_array_set_clear_func(aligner.found, clear_alignment);
  if (direction == IB_DIRECTION_AUTO)
    direction = direction_by_area(lines);

  for (int reversed = FALSE; reversed <= TRUE; reversed++) {
    if (direction == (reversed ? IB_DIRECTION_SAME : IB_DIRECTION_REVERSED))
      continue;
    if (is_closed(&aligner, 0) || is_closed(&aligner, 1))
      add_closed(&aligner, reversed);
    else
      add(&aligner, (Start){{{0, reversed}}, reversed, 0});
  }
  g_array_sort(aligner.found, cheapest_alignment);
  if (is_closed(&aligner, 0) && is_closed(&aligner, 1) && direction == direction_by_area(lines) &&
      direction != IB_DIRECTION_AUTO)
    prefer_symmetry(&aligner, direction == IB_DIRECTION_REVERSED);
  return aligner.found;
}
