/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/corner-match.h"

#include "core/geom/order.h"

/* The cost, in radians of corner gain, of a unit of uneven stretch. With this, a right angle will
 * slide about a third of the way along its line to meet another. */
#define STRETCH_COST 5

/* Corners in a row that may be passed over. */
#define LOOK_BACK 6

/* With more pairs of corners than this, the corners are ignored and only arc length is used. */
#define MOST_PAIRS 100000

typedef struct {
  float score;
  guint previous;
} Step;

float ib_corner_gain(const IbCorner *a, const IbCorner *b, gboolean reversed) {
  float lesser = MIN(fabsf(a->turn), fabsf(b->turn)), greater = MAX(fabsf(a->turn), fabsf(b->turn));
  /* An elbow may bend the other way, but a bend in the same direction is the better match. */
  gboolean alike = (a->turn * b->turn > 0) != reversed;
  return (alike ? 1 : 0.25f) * lesser * (0.5f + 0.5f * lesser / greater);
}

static int by_u(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(((const IbCorner *)a)->place, ((const IbCorner *)b)->place);
}

/* The corners, measured and sorted from `start`, with a corner of no angle added at each end. */
static GArray *corners_from(const GArray *corners, double start, gboolean reversed) {
  GArray *list = g_array_new(FALSE, FALSE, sizeof(IbCorner));
  g_array_append_vals(list, (IbCorner[]){{0, 0}, {1, 0}}, 2);
  for (guint i = 0; i < corners->len; i++) {
    IbCorner corner = g_array_index(corners, IbCorner, i);
    corner.place = reversed ? start - corner.place : corner.place - start;
    corner.place -= floor(corner.place);
    if (corner.place > 1e-6 && corner.place < 1 - 1e-6)
      g_array_append_val(list, corner);
  }
  g_array_sort(list, by_u);
  return list;
}

static void relax(Step *steps, const IbCorner *a, const IbCorner *b, guint m, guint from, guint to,
                  float gain) {
  double along_a = a[to / m].place - a[from / m].place,
         along_b = b[to % m].place - b[from % m].place;
  float score = steps[from].score + gain -
                STRETCH_COST * (along_a - along_b) * (along_a - along_b) / (along_a + along_b);
  if (score > steps[to].score)
    steps[to] = (Step){score, from};
}

/* Step i * m + j is the best chain of matches that ends with corners i and j. */
static Step *find_steps(const IbCorner *a, guint n, const IbCorner *b, guint m, gboolean reversed) {
  Step *steps = g_new0(Step, (gsize)n * m);
  guint last = n * m - 1;
  for (guint i = 1; i + 1 < n; i++)
    for (guint j = 1; j + 1 < m; j++) {
      guint here = i * m + j;
      float gain = ib_corner_gain(&a[i], &b[j], reversed);
      steps[here].score = -G_MAXFLOAT;
      relax(steps, a, b, m, 0, here, gain);
      for (guint p = i > LOOK_BACK ? i - LOOK_BACK : 1; p < i; p++)
        for (guint q = j > LOOK_BACK ? j - LOOK_BACK : 1; q < j; q++)
          relax(steps, a, b, m, p * m + q, here, gain);
      relax(steps, a, b, m, here, last, 0);
    }
  return steps;
}

GArray *ib_match_corners(const GArray *const corners[2], IbKnot start, gboolean reversed) {
  g_autoptr(GArray) first = corners_from(corners[0], start.u[0], FALSE);
  g_autoptr(GArray) second = corners_from(corners[1], start.u[1], reversed);
  if ((gsize)first->len * second->len > MOST_PAIRS) {
    g_array_remove_range(first, 1, first->len - 2);
    g_array_remove_range(second, 1, second->len - 2);
  }
  const IbCorner *a = (IbCorner *)first->data, *b = (IbCorner *)second->data;
  guint n = first->len, m = second->len;
  g_assert(n >= 2 && m >= 2);
  g_autofree Step *steps = find_steps(a, n, b, m, reversed);

  GArray *knots = g_array_new(FALSE, FALSE, sizeof(IbKnot));
  for (guint step = n * m - 1; step != 0; step = steps[step].previous) {
    IbKnot knot = {
        {start.u[0] + a[step / m].place, start.u[1] + (reversed ? -1 : 1) * b[step % m].place}};
    g_array_prepend_val(knots, knot);
  }
  return g_array_prepend_val(knots, start);
}

double ib_knots_map(const GArray *knots, int side, double u) {
  const IbKnot *knot = (IbKnot *)knots->data;
  double sign = knot[1].u[side] > knot[0].u[side] ? 1 : -1;
  guint low = 0, high = knots->len - 1;
  while (high - low > 1) {
    guint middle = (low + high) / 2;
    if (sign * knot[middle].u[side] <= sign * u)
      low = middle;
    else
      high = middle;
  }
  double share = (u - knot[low].u[side]) / (knot[high].u[side] - knot[low].u[side]);
  return knot[low].u[!side] + share * (knot[high].u[!side] - knot[low].u[!side]);
}
