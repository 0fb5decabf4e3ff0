/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/point-tree.h"

/* The tree is implicit: the middle of a range is the root of its subtree. Levels split by x and by
 * y in turn. */
struct IbPointTree {
  GArray *points;
};

typedef struct {
  IbPoint point;
  float reach2; /* shrinks once the list is full */
  guint wanted, found;
  guint *ids;
  float distances2[IB_MOST_NEIGHBOURS];
} Search;

/* Hoare's quickselect: puts the middle point where a sort along `axis` would put it. */
static void partition_at_median(IbTreePoint *points, int n, int axis) {
  for (int low = 0, high = n - 1; low < high;) {
    float pivot = points[n / 2].point.raw[axis];
    int i = low, j = high;
    while (i <= j) {
      while (points[i].point.raw[axis] < pivot)
        i++;
      while (points[j].point.raw[axis] > pivot)
        j--;
      if (i <= j) {
        IbTreePoint swapped = points[i];
        points[i++] = points[j];
        points[j--] = swapped;
      }
    }
    low = j < n / 2 ? i : low;
    high = n / 2 < i ? j : high;
  }
}

static void build(IbTreePoint *points, guint n, int axis) {
  if (n < 2)
    return;
  partition_at_median(points, (int)n, axis);
  build(points, n / 2, !axis);
  build(points + n / 2 + 1, n - n / 2 - 1, !axis);
}

IbPointTree *ib_point_tree_new(GArray *points) {
  IbPointTree *tree = g_new(IbPointTree, 1);
  tree->points = points;
  build((IbTreePoint *)points->data, points->len, 0);
  return tree;
}

void ib_point_tree_free(IbPointTree *tree) {
  g_array_unref(tree->points);
  g_free(tree);
}

static void insert_result(Search *search, guint id, float distance2) {
  guint slot = 0;
  while (slot < search->found && search->ids[slot] != id)
    slot++;
  if (slot < search->found && search->distances2[slot] <= distance2)
    return;
  if (slot == search->wanted)
    slot--;
  search->found = MAX(search->found, slot + 1);

  for (; slot > 0 && search->distances2[slot - 1] > distance2; slot--) {
    search->ids[slot] = search->ids[slot - 1];
    search->distances2[slot] = search->distances2[slot - 1];
  }
  search->ids[slot] = id;
  search->distances2[slot] = distance2;
  if (search->found == search->wanted)
    search->reach2 = search->distances2[search->found - 1];
}

static void visit(const IbTreePoint *points, guint n, int axis, Search *search) {
  if (n == 0)
    return;
  const IbTreePoint *root = &points[n / 2];
  float distance2 = ib_distance2(root->point, search->point);
  if (distance2 < search->reach2)
    insert_result(search, root->id, distance2);

  float beyond = search->point.raw[axis] - root->point.raw[axis];
  const IbTreePoint *halves[2] = {points, root + 1};
  guint sizes[2] = {n / 2, n - n / 2 - 1};
  int near = beyond > 0;
  visit(halves[near], sizes[near], !axis, search);
  if (beyond * beyond < search->reach2)
    visit(halves[!near], sizes[!near], !axis, search);
}

guint ib_point_tree_nearest(const IbPointTree *tree, IbPoint point, float reach, guint n,
                            guint *ids) {
  g_assert(n > 0 && n <= IB_MOST_NEIGHBOURS);
  Search search = {.point = point, .reach2 = reach * reach, .wanted = n, .ids = ids};
  visit((IbTreePoint *)tree->points->data, tree->points->len, 0, &search);
  return search.found;
}
