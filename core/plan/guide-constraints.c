/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/guide-constraints.h"

/* Pixels between guides, and how many one stroke may give. */
#define SPACING 4
#define MOST_GUIDES 500

/* A drawn stroke that is followed through the gap. */
typedef struct {
  const IbStroke *from, *to;
  guint piece; /* its index among the drawn strokes with that `from` and `to` */
  IbGuideLine *line;
  double lengths[2];
  double *u[2]; /* at each end: each guide's share of the arc length */
} GuideStroke;

struct IbGuideConstraints {
  GPtrArray *lines;
  GArray *strokes; /* GuideStroke, one for each line */
};

static void clear_guide_stroke(gpointer guide_stroke) {
  g_free(((GuideStroke *)guide_stroke)->u[0]);
  g_free(((GuideStroke *)guide_stroke)->u[1]);
}

static const IbDrawnStroke *find_drawn(const IbDrawing *drawing, const GuideStroke *guide_stroke) {
  guint piece = 0;
  for (guint i = 0; i < drawing->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    if (drawn->from == guide_stroke->from && drawn->to == guide_stroke->to &&
        piece++ == guide_stroke->piece)
      return drawn;
  }
  return NULL;
}

/* Maps `u` on the first line to the second. Their points correspond by index, so going by those
 * takes a corner to a corner. */
static double partner_u(IbMeasure *const measures[2], double u) {
  guint n = ib_line_edges(measures[0]->line) + 1;
  if (n < 2 || ib_line_edges(measures[1]->line) + 1 != n)
    return u;
  const double *from = measures[0]->places, *to = measures[1]->places;
  guint i = ib_bracket(from, n, u);
  double share = from[i + 1] > from[i] ? (u - from[i]) / (from[i + 1] - from[i]) : 0;
  return to[i] + share * (to[i + 1] - to[i]);
}

static void sample_guides(GuideStroke *guide_stroke, const IbLine *first, const IbLine *second) {
  g_autoptr(IbMeasure) from = ib_measure_new(first);
  g_autoptr(IbMeasure) to = ib_measure_new(second);
  guint steps = (guint)CLAMP(MAX(from->length, to->length) / SPACING, 1, MOST_GUIDES - 1);
  guide_stroke->line = g_array_new(FALSE, FALSE, sizeof(IbGuide));
  guide_stroke->lengths[0] = from->length;
  guide_stroke->lengths[1] = to->length;
  for (int side = 0; side < 2; side++)
    guide_stroke->u[side] = g_new(double, steps + 1);
  for (guint i = 0; i <= steps; i++) {
    guide_stroke->u[0][i] = (double)i / (steps + first->closed);
    guide_stroke->u[1][i] = partner_u((IbMeasure *[]){from, to}, guide_stroke->u[0][i]);
    IbGuide guide = {ib_measure_point(from, guide_stroke->u[0][i]),
                     ib_measure_point(to, guide_stroke->u[1][i])};
    g_array_append_val(guide_stroke->line, guide);
  }
}

IbGuideConstraints *ib_guide_constraints_new(const IbKeyArt *const keys[2],
                                             const IbDrawing *const ends[2]) {
  IbGuideConstraints *constraints = g_new(IbGuideConstraints, 1);
  *constraints = (IbGuideConstraints){g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                                      g_array_new(FALSE, FALSE, sizeof(GuideStroke))};
  g_array_set_clear_func(constraints->strokes, clear_guide_stroke);
  for (guint i = 0; i < ends[0]->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(ends[0], i);
    if (!ib_key_art_has_stroke(keys[0], drawn->from) || !ib_key_art_has_stroke(keys[1], drawn->to))
      continue;
    GuideStroke guide_stroke = {.from = drawn->from, .to = drawn->to};
    while (find_drawn(ends[0], &guide_stroke) != drawn)
      guide_stroke.piece++;
    const IbDrawnStroke *partner = find_drawn(ends[1], &guide_stroke);
    if (!partner)
      continue;
    sample_guides(&guide_stroke, drawn->line, partner->line);
    g_array_append_val(constraints->strokes, guide_stroke);
    g_ptr_array_add(constraints->lines, guide_stroke.line);
  }
  return constraints;
}

void ib_guide_constraints_free(IbGuideConstraints *constraints) {
  if (!constraints)
    return;
  g_ptr_array_unref(constraints->lines);
  g_array_unref(constraints->strokes);
  g_free(constraints);
}

const GPtrArray *ib_guide_constraints_lines(const IbGuideConstraints *constraints) {
  return constraints->lines;
}

/* Appends the guides' positions on the line `now`. The arc length up to each guide is interpolated,
 * as the stroke's whole length is. */
static void locate_guides(const GuideStroke *guide_stroke, const IbLine *now, float t,
                          GArray *points) {
  g_autoptr(IbMeasure) measure = ib_measure_new(now);
  double first = (1 - ib_clamp01(t)) * guide_stroke->lengths[0],
         second = ib_clamp01(t) * guide_stroke->lengths[1],
         share = first + second > 0 ? second / (first + second) : 0;
  for (guint i = 0; i < guide_stroke->line->len; i++) {
    IbPoint point = ib_measure_point(measure, (1 - share) * guide_stroke->u[0][i] +
                                                  share * guide_stroke->u[1][i]);
    g_array_append_val(points, point);
  }
}

/* Lines are compared by value, since a cached flow has the lines of the plan that computed it. */
static gboolean are_same_lines(gconstpointer a, gconstpointer b) {
  const IbGuideLine *first = a, *second = b;
  return first->len == second->len &&
         memcmp(first->data, second->data, first->len * sizeof(IbGuide)) == 0;
}

void ib_guide_constraints_follow(const IbGuideConstraints *constraints, const GPtrArray *lines,
                                 const IbDrawing *drawing, IbSprite *sprite) {
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(IbPoint));
  for (guint i = 0, index = 0; i < lines->len; i++) {
    g_ptr_array_find_with_equal_func(constraints->lines, lines->pdata[i], are_same_lines, &index);
    const GuideStroke *guide_stroke = &g_array_index(constraints->strokes, GuideStroke, index);
    const IbDrawnStroke *drawn = find_drawn(drawing, guide_stroke);
    if (!drawn)
      return;
    locate_guides(guide_stroke, drawn->line, sprite->t, points);
  }
  sprite->n_guides = points->len;
  sprite->guides = g_array_steal(points, NULL);
}
