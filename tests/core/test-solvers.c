/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/assignment.h"
#include "core/geom/heap.h"
#include "core/geom/line-index.h"
#include "core/geom/point-tree.h"
#include "core/geom/similarity.h"
#include "core/geom/springs.h"
#include "tests/core/art.h"

#define MOST_ROWS 6

static IbPoint random_point(void) {
  float x = random_between(0, 400);
  return P(x, random_between(0, 400));
}

/* `used` has a bit for each column that an earlier row took. */
static float best_by_trying_all(const GArray *offers, guint row, guint used) {
  if (row == MOST_ROWS)
    return 0;
  float best = best_by_trying_all(offers, row + 1, used);
  for (guint i = 0; i < offers->len; i++) {
    IbCandidate offer = g_array_index(offers, IbCandidate, i);
    if (offer.row == row && !(used & 1u << offer.column))
      best =
          fmaxf(best, offer.gain + best_by_trying_all(offers, row + 1, used | 1u << offer.column));
  }
  return best;
}

/* Whole numbers make many ties. */
static GArray *random_offers(guint rows, guint columns, gboolean whole) {
  GArray *offers = g_array_new(FALSE, FALSE, sizeof(IbCandidate));
  float density = random_between(0.2f, 1);
  for (guint i = 0; i < rows * columns; i++) {
    float gain = random_between(-1, 4);
    IbCandidate offer = {i / columns, i % columns, whole ? roundf(gain) : gain};
    if (random_between(0, 1) < density)
      g_array_append_val(offers, offer);
  }
  return offers;
}

static void test_assignment_is_optimal(void) {
  for (int round = 0; round < 1000; round++) {
    guint rows = g_test_rand_int_range(0, MOST_ROWS + 1), columns = g_test_rand_int_range(0, 7);
    g_autoptr(GArray) offers = random_offers(rows, columns, round % 2);
    g_autofree int *won = ib_assign(rows, columns, (IbCandidate *)offers->data, offers->len);
    float total = 0;
    for (guint row = 0, used = 0; row < rows; row++) {
      if (won[row] < 0)
        continue;
      IbCandidate offer = g_array_index(offers, IbCandidate, won[row]);
      g_assert_cmpuint(offer.row, ==, row);
      g_assert_false(used & 1u << offer.column);
      used |= 1u << offer.column;
      total += offer.gain;
    }
    assert_near(total, best_by_trying_all(offers, 0, 0), 1e-4);
  }
}

static void test_heap_sorts(void) {
  g_autoptr(GArray) heap = ib_heap_new();
  for (guint i = 0; i < 101; i++)
    ib_heap_push(heap, i * 37 % 101, i);
  for (guint key = 0; key < 101; key++)
    g_assert_cmpuint(ib_heap_pop(heap).value * 37 % 101, ==, key);
  g_assert_cmpuint(heap->len, ==, 0);
}

static void check_nearest(const IbPointTree *tree, const GArray *points, IbPoint from) {
  enum {
    IDS = 40,
    WANTED = 7,
    REACH = 90
  };
  float distances[IDS];
  for (int id = 0; id < IDS; id++)
    distances[id] = G_MAXFLOAT;
  for (guint i = 0; i < points->len; i++) {
    IbTreePoint point = g_array_index(points, IbTreePoint, i);
    distances[point.id] = fminf(distances[point.id], ib_distance(point.point, from));
  }

  guint ids[WANTED], n = ib_point_tree_nearest(tree, from, REACH, WANTED, ids);
  for (guint i = 0; i < n; i++) {
    g_assert_cmpfloat(distances[ids[i]], <=, REACH);
    for (int id = 0; id < IDS; id++)
      g_assert_cmpfloat(distances[ids[i]], <=, distances[id]);
    distances[ids[i]] = G_MAXFLOAT;
  }
  for (int id = 0; n < WANTED && id < IDS; id++)
    g_assert_cmpfloat(distances[id], >=, REACH);
}

/* On a coarse grid, so that many points coincide. */
static void test_tree_finds_nearest(void) {
  for (guint n = 0; n < 150; n++) {
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(IbTreePoint));
    for (guint i = 0; i < n; i++) {
      IbPoint at = random_point();
      IbTreePoint point = {P(40 * floorf(at.x / 40), 40 * floorf(at.y / 40)), i % 40};
      g_array_append_val(points, point);
    }
    g_autoptr(IbPointTree) tree = ib_point_tree_new(g_array_copy(points));
    for (int i = 0; i < 5; i++)
      check_nearest(tree, points, random_point());
  }
}

static void test_index_misses_no_line(void) {
  IbLine *lines[IB_MOST_NEAR_LINES];
  for (guint i = 0; i < IB_MOST_NEAR_LINES; i++)
    lines[i] = ib_line_new(POINTS(random_point(), random_point(), random_point()), i % 2);
  g_autoptr(IbLineIndex) index =
      ib_line_index_new((const IbLine *const *)lines, IB_MOST_NEAR_LINES, 5);
  for (int round = 0; round < 2000; round++) {
    IbPoint point = random_point();
    guint near[IB_MOST_NEAR_LINES], found = 0;
    for (guint i = 0, n = ib_line_index_near(index, point, near); i < n; i++)
      found |= 1u << near[i];
    for (guint i = 0; i < IB_MOST_NEAR_LINES; i++)
      g_assert_true(found & 1u << i || distance_to(lines[i], point) > 5);
  }
  for (guint i = 0; i < IB_MOST_NEAR_LINES; i++)
    ib_line_free(lines[i]);
}

static void test_chain_of_springs_spreads_evenly(void) {
  g_autoptr(IbSprings) springs = ib_springs_new(101);
  for (guint i = 0; i < 100; i++)
    ib_springs_link(springs, i, i + 1, P(3, 3), 2);
  ib_springs_fix(springs, 0, P(0, 0));
  ib_springs_fix(springs, 100, P(100, -200));
  g_autofree IbPoint *rest = ib_springs_settle(springs);
  for (int i = 0; i <= 100; i++)
    assert_at(rest[i], P(i, -2 * i), 1e-3);
}

static void test_springs_weigh_stiffness(void) {
  g_autoptr(IbSprings) springs = ib_springs_new(3);
  ib_springs_tie(springs, 0, P(0, 0), 3);
  ib_springs_tie(springs, 0, P(8, 4), 1);
  ib_springs_link(springs, 1, 0, P(10, 0), 1);
  g_autofree IbPoint *rest = ib_springs_settle(springs);
  assert_at(rest[0], P(2, 1), 1e-4);
  assert_at(rest[1], P(12, 1), 1e-4);
  assert_at(rest[2], P(0, 0), 0);
}

static void test_fit_finds_similarity(void) {
  for (int round = 0; round < 50; round++) {
    IbSimilarity wanted = {ib_polar(0.3f + round / 20.0f, round), random_point()};
    IbFit fit = {0};
    for (int i = 0; i < 5; i++) {
      IbPoint point = random_point();
      ib_fit_add(&fit, point, ib_similarity_apply(wanted, point), i + 1);
    }
    IbFit back = ib_fit_reversed(&fit);
    assert_at(ib_fit_solve(&fit, UNTURNED, 0).turn, wanted.turn, 1e-4);
    assert_at(ib_fit_solve(&fit, UNTURNED, 0).shift, wanted.shift, 0.01);
    assert_at(ib_fit_solve(&back, UNTURNED, 0).shift, ib_similarity_invert(wanted).shift, 0.01);
    wanted.shift = ib_add(wanted.shift, P(30, 40));
    assert_near(ib_fit_error(&fit, wanted), 50, 0.01);
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/solvers/assignment-is-optimal", test_assignment_is_optimal);
  g_test_add_func("/solvers/heap-sorts", test_heap_sorts);
  g_test_add_func("/solvers/tree-finds-nearest", test_tree_finds_nearest);
  g_test_add_func("/solvers/index-misses-no-line", test_index_misses_no_line);
  g_test_add_func("/solvers/chain-of-springs-spreads-evenly", test_chain_of_springs_spreads_evenly);
  g_test_add_func("/solvers/springs-weigh-stiffness", test_springs_weigh_stiffness);
  g_test_add_func("/solvers/fit-finds-similarity", test_fit_finds_similarity);
  return g_test_run();
}
