/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/min-cut.h"
#include "tests/core/fixture.h"

#define NODES 9

typedef struct {
  int gains[NODES], links[NODES][NODES];
} Graph;

static int cost_of(const Graph *graph, guint chosen) {
  int cost = 0;
  for (guint a = 0; a < NODES; a++)
    for (guint b = 0; chosen >> a & 1 && b < NODES; b++)
      cost += a == b ? -graph->gains[a] : chosen >> b & 1 ? 0 : graph->links[a][b];
  return cost;
}

static void test_no_choice_is_cheaper(void) {
  for (int round = 0; round < 200; round++) {
    Graph graph = {0};
    g_autoptr(IbMinCut) cut = ib_min_cut_new(NODES);
    for (guint a = 0; a < NODES; a++) {
      graph.gains[a] = g_test_rand_int_range(-20, 21);
      ib_min_cut_add_gain(cut, a, graph.gains[a]);
    }
    for (int i = 0; i < round % 25; i++) {
      guint a = g_test_rand_int_range(0, NODES), b = (a + g_test_rand_int_range(1, NODES)) % NODES;
      int only_a = g_test_rand_int_range(0, 15), only_b = g_test_rand_int_range(0, 15);
      graph.links[a][b] += only_a;
      graph.links[b][a] += only_b;
      ib_min_cut_add_link(cut, a, b, only_a, only_b);
    }
    g_autofree gboolean *chosen = ib_min_cut_solve(cut);
    guint bits = 0;
    for (guint a = 0; a < NODES; a++)
      bits |= (guint)chosen[a] << a;
    for (guint other = 0; other < 1 << NODES; other++)
      g_assert_cmpint(cost_of(&graph, bits), <=, cost_of(&graph, other));
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/min-cut/least", test_no_choice_is_cheaper);
  return g_test_run();
}
