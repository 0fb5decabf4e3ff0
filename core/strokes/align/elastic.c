/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/align/elastic.h"

/* The most nodes of either contour that one step of the match may cover. */
#define LONGEST_STEP 4

/* Points that are further apart along their contours than this share of the length never meet. */
#define BAND 0.3f

/* What a step gains for stretching evenly, and what it loses for points that are far apart. Both
 * are relative to the gain for tangents that agree. */
#define EVENNESS 0.5f
#define POSITION_WEIGHT 1

/* A node, on a contour that is scaled to a length of 1. */
typedef struct {
  IbContourNode node; /* its point is scaled to a radius of 1 instead */
  float along;
  /* For the step of each length that ends here: the root of its arc length, and its chord divided
   * by that root. */
  float roots[LONGEST_STEP + 1];
  IbPoint velocities[LONGEST_STEP + 1];
} Vertex;

typedef struct {
  float gain;
  guint8 steps[2];
} Cell;

static int nearest_node(const GArray *nodes, double u) {
  const IbContourNode *all = (IbContourNode *)nodes->data;
  int nearest = 0;
  for (int i = 1; i < (int)nodes->len; i++)
    if (fabs(remainder(all[i].u - u, 1)) < fabs(remainder(all[nearest].u - u, 1)))
      nearest = i;
  return nearest;
}

static void normalise(Vertex *vertices, int n) {
  float length = MAX(vertices[n - 1].along, G_MINFLOAT), spread = G_MINFLOAT;
  for (int i = 1; i < n; i++) {
    Vertex *vertex = &vertices[i];
    vertex->along /= length;
    spread += (vertex->along - vertex[-1].along) * glms_vec2_norm2(vertex->node.point);
    for (int step = 1; step <= MIN(i, LONGEST_STEP); step++) {
      vertex->roots[step] = sqrtf(MAX(vertex->along - vertex[-step].along, FLT_EPSILON));
      vertex->velocities[step] = ib_scale(ib_sub(vertex->node.point, vertex[-step].node.point),
                                          1 / (length * vertex->roots[step]));
    }
  }
  for (int i = 0; i < n; i++)
    vertices[i].node.point = ib_scale(vertices[i].node.point, 1 / sqrtf(spread));
}

/* The contour's nodes in the order of the match. A closed one ends with its first again. */
static GArray *list_vertices(IbContour *contour, double start, gboolean reversed) {
  const GArray *nodes = ib_contour_nodes(contour);
  int count = (int)nodes->len, n = count + contour->line->closed;
  int first = contour->line->closed ? nearest_node(nodes, start) : reversed * (count - 1);
  GArray *list = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Vertex)), n);
  Vertex *vertices = (Vertex *)list->data;
  for (int i = 0; i < n; i++) {
    int index = first + (reversed ? -i : i), lap = (index >= count) - (index < 0);
    IbContourNode node = g_array_index(nodes, IbContourNode, index - lap * count);
    vertices[i].node = (IbContourNode){node.u + lap, node.point, node.is_corner};
    if (i > 0)
      vertices[i].along =
          vertices[i - 1].along + ib_distance(vertices[i - 1].node.point, vertices[i].node.point);
  }
  normalise(vertices, n);
  return list;
}

/* The best way to reach the pair of `a` and `b`. `cell` is its place in a table of that width. */
static Cell best_step(const Vertex *a, const Vertex *b, const Cell *cell, int width, int i, int j) {
  float apart = ib_distance2(a->node.point, b->node.point);
  float loss = POSITION_WEIGHT * apart / (1 + apart) / 2, evenness = EVENNESS;
  Cell best = {.gain = i + j == 0 ? 0 : -G_MAXFLOAT};
  for (int p = 0; p <= MIN(i, LONGEST_STEP); p++)
    for (int q = p == 0; q <= MIN(j, LONGEST_STEP); q++) {
      float gain = cell[-p * width - q].gain + ib_dot(a->velocities[p], b->velocities[q]) +
                   evenness * a->roots[p] * b->roots[q] -
                   loss * (a->roots[p] * a->roots[p] + b->roots[q] * b->roots[q]);
      if (gain > best.gain)
        best = (Cell){gain, {p, q}};
    }
  return best;
}

/* `fixed` gets a gboolean for each knot: whether it is at a corner. */
static GArray *find_path(const GArray *first, const GArray *second, GArray *fixed) {
  const Vertex *a = (Vertex *)first->data, *b = (Vertex *)second->data;
  int n = (int)first->len, m = (int)second->len;
  g_autofree Cell *cells = g_new(Cell, (gsize)n * m);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      /* The neighbours count, so that a long edge cannot step right over the band. */
      gboolean is_near = a[MAX(i - 1, 0)].along < b[MIN(j + 1, m - 1)].along + BAND &&
                         b[MAX(j - 1, 0)].along < a[MIN(i + 1, n - 1)].along + BAND;
      cells[i * m + j] = is_near ? best_step(&a[i], &b[j], &cells[i * m + j], m, i, j)
                                 : (Cell){.gain = -G_MAXFLOAT};
    }
  GArray *knots = ib_knots_new();
  g_array_set_size(fixed, 0);
  for (int i = n - 1, j = m - 1;;) {
    g_array_prepend_vals(knots, &(IbKnot){{a[i].node.u, b[j].node.u}}, 1);
    g_array_prepend_vals(fixed, &(gboolean){a[i].node.is_corner || b[j].node.is_corner}, 1);
    Cell cell = cells[i * m + j];
    if (cell.steps[0] + cell.steps[1] == 0)
      return knots;
    i -= cell.steps[0];
    j -= cell.steps[1];
  }
}

/* The nodes of two contours seldom lie just opposite each other, so the match stretches and shrinks
 * from one to the next. That would show as lumps, and is evened out everywhere but at corners. */
static void smooth(GArray *list, const GArray *fixed) {
  IbKnot *knots = (IbKnot *)list->data;
  for (int pass = 0; pass < LONGEST_STEP; pass++)
    for (guint k = 1; k + 1 < list->len; k++) {
      const double *before = knots[k - 1].u, *after = knots[k + 1].u;
      double *u = knots[k].u;
      double share = (u[0] - before[0] + fabs(u[1] - before[1])) /
                     MAX(after[0] - before[0] + fabs(after[1] - before[1]), DBL_EPSILON);
      for (int side = 0; side < 2 && !g_array_index(fixed, gboolean, k); side++)
        u[side] = (u[side] + before[side] + share * (after[side] - before[side])) / 2;
    }
}

static GArray *match_from(IbContour *const contours[2], IbKnot start, gboolean reversed,
                          GArray *fixed) {
  g_autoptr(GArray) first = list_vertices(contours[0], start.u[0], FALSE);
  g_autoptr(GArray) second = list_vertices(contours[1], start.u[1], reversed);
  return find_path(first, second, fixed);
}

GArray *ib_elastic_match(IbContour *const contours[2], IbKnot start, gboolean reversed) {
  g_autoptr(GArray) fixed = g_array_new(FALSE, FALSE, sizeof(gboolean));
  GArray *knots = match_from(contours, start, reversed, fixed);
  /* The start of two closed contours was a guess, but the far side has had room to correct it. */
  if (contours[0]->line->closed && contours[1]->line->closed) {
    start = g_array_index(knots, IbKnot, knots->len / 2);
    g_array_unref(knots);
    knots = match_from(contours, start, reversed, fixed);
  }
  smooth(knots, fixed);
  return knots;
}
