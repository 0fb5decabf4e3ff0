/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/min-cut.h"

#define NO_ARC G_MAXUINT

/* Arcs come in pairs, so that the reverse of arc `i` is `i ^ 1`. */
typedef struct {
  guint to, next;
  gint64 capacity; /* that the flow has left */
} Arc;

typedef struct {
  gint64 excess; /* a node with less than none is a sink */
  guint first_arc;
  guint height; /* at most the number of arcs to a sink; the number of nodes if none is reached */
} Node;

struct IbMinCut {
  guint n;
  Node *nodes;
  GArray *arcs;
};

IbMinCut *ib_min_cut_new(guint n) {
  IbMinCut *cut = g_new(IbMinCut, 1);
  *cut = (IbMinCut){n, g_new(Node, n), g_array_sized_new(FALSE, FALSE, sizeof(Arc), 4 * n)};
  for (guint i = 0; i < n; i++)
    cut->nodes[i] = (Node){.first_arc = NO_ARC};
  return cut;
}

void ib_min_cut_free(IbMinCut *cut) {
  g_free(cut->nodes);
  g_array_unref(cut->arcs);
  g_free(cut);
}

void ib_min_cut_add_gain(IbMinCut *cut, guint node, gint64 gain) {
  cut->nodes[node].excess += gain;
}

void ib_min_cut_add_link(IbMinCut *cut, guint a, guint b, int only_a, int only_b) {
  Arc *arcs = (Arc *)cut->arcs->data;
  for (guint i = cut->nodes[a].first_arc; i != NO_ARC; i = arcs[i].next)
    if (arcs[i].to == b) {
      arcs[i].capacity += only_a;
      arcs[i ^ 1].capacity += only_b;
      return;
    }
  Arc pair[] = {{b, cut->nodes[a].first_arc, only_a}, {a, cut->nodes[b].first_arc, only_b}};
  cut->nodes[a].first_arc = cut->arcs->len;
  cut->nodes[b].first_arc = cut->arcs->len + 1;
  g_array_append_vals(cut->arcs, pair, 2);
}

/* Makes every height exact, by a breadth-first search from the sinks. Fills `order` with the nodes
 * that reach one, nearest first, and returns their number. */
static guint relabel_all(IbMinCut *cut, guint *order) {
  const Arc *arcs = (Arc *)cut->arcs->data;
  Node *nodes = cut->nodes;
  guint count = 0;
  for (guint i = 0; i < cut->n; i++) {
    nodes[i].height = nodes[i].excess < 0 ? 0 : cut->n;
    if (nodes[i].excess < 0)
      order[count++] = i;
  }
  for (guint k = 0; k < count; k++)
    for (guint i = nodes[order[k]].first_arc; i != NO_ARC; i = arcs[i].next)
      if (nodes[arcs[i].to].height == cut->n && arcs[i ^ 1].capacity > 0) {
        nodes[arcs[i].to].height = nodes[order[k]].height + 1;
        order[count++] = arcs[i].to;
      }
  return count;
}

/* Pushes a node's excess to its lower neighbours, and raises it if some is left. */
static void discharge(IbMinCut *cut, Node *node) {
  Arc *arcs = (Arc *)cut->arcs->data;
  guint height = cut->n;
  for (guint i = node->first_arc; node->excess > 0 && i != NO_ARC; i = arcs[i].next) {
    Node *other = &cut->nodes[arcs[i].to];
    gint64 flow = other->height < node->height ? MIN(node->excess, arcs[i].capacity) : 0;
    node->excess -= flow;
    other->excess += flow;
    arcs[i].capacity -= flow;
    arcs[i ^ 1].capacity += flow;
    height = arcs[i].capacity > 0 ? MIN(height, other->height + 1) : height;
  }
  node->height = node->excess > 0 ? height : node->height;
}

/* Discharges the nodes from the farthest. Returns whether any had something to push. */
static gboolean sweep(IbMinCut *cut, const guint *order, guint count) {
  gboolean is_active = FALSE;
  for (guint k = count; k-- > 0;) {
    Node *node = &cut->nodes[order[k]];
    if (node->excess > 0 && node->height < cut->n) {
      discharge(cut, node);
      is_active = TRUE;
    }
  }
  return is_active;
}

gboolean *ib_min_cut_solve(IbMinCut *cut) {
  /* A sweep is much quicker than a search, but the heights go stale after a few. */
  const int sweeps = 8;
  g_autofree guint *order = g_new(guint, cut->n);
  for (guint count = relabel_all(cut, order); sweep(cut, order, count);
       count = relabel_all(cut, order))
    for (int i = 1; i < sweeps; i++)
      sweep(cut, order, count);
  gboolean *chosen = g_new(gboolean, cut->n);
  for (guint i = 0; i < cut->n; i++)
    chosen[i] = cut->nodes[i].height == cut->n;
  return chosen;
}
