/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/blend.h"

#include "core/motion/spline.h"

/* An edge's rotation is measured over this share of the line to each side, to ignore tremor. */
#define SMOOTHING 0.05

/* The complex factor between the keys of a chord around the edge. The chord stops at the corners
 * `first` and `last`. */
static IbPoint local_turn(const IbMorph *morph, guint edge, guint first, guint last) {
  double middle = (morph->along[edge] + morph->along[edge + 1]) / 2;
  double reach = MAX(SMOOTHING, middle - morph->along[edge]);
  IbMorphPoint before = ib_morph_point(morph, MAX(middle - reach, morph->along[first]));
  IbMorphPoint after = ib_morph_point(morph, MIN(middle + reach, morph->along[last]));
  return ib_div(ib_sub(after.at[1], before.at[1]), ib_sub(after.at[0], before.at[0]));
}

/* Each edge's angle is unwrapped from the previous one, so a line can curl by over half a turn. */
static void find_edge_turns(IbMorph *morph, float whole) {
  IbMorphPoint *points = morph->points;
  float turn = whole, mean = 0;
  for (guint edge = 0, first = 0, last = 0; edge + 1 < morph->n; edge++) {
    if (edge == last) {
      first = last++;
      while (last + 1 < morph->n && !points[last].is_corner)
        last++;
    }
    IbPoint factor = local_turn(morph, edge, first, last);
    if (ib_norm(factor) > 0)
      turn = ib_angle_near(ib_angle(factor) - morph->frame.angle, turn);
    points[edge].turn = turn;
    mean += turn * (morph->along[edge + 1] - morph->along[edge]);
  }

  /* Bending cannot change an outline's turning number, so then all edges rotate alike. */
  gboolean gains_loop = ib_morph_is_closed(morph) && fabsf(turn - points[0].turn) > IB_PI;
  for (guint edge = 0; edge + 1 < morph->n; edge++)
    points[edge].turn = gains_loop ? whole : points[edge].turn + ib_angle_near(mean, whole) - mean;
}

/* A line with a corner is jointed, like an arm. An outline that was left open must not gape. */
static gboolean has_free_ends(const IbMorph *morph) {
  const IbMorphPoint *head = morph->points, *tail = head + morph->n - 1;
  gboolean is_jointed = morph->partners.is_limb;
  for (const IbMorphPoint *point = head + 1; point < tail; point++)
    is_jointed |= point->is_corner;
  return is_jointed && MIN(ib_distance(head->at[0], tail->at[0]),
                           ib_distance(head->at[1], tail->at[1])) > SMOOTHING * morph->length;
}

void ib_morph_set_blend(IbMorph *morph, IbSimilarityTween frame, IbMorphBlend blend) {
  morph->blend = blend;
  morph->frame = frame;
  float whole = blend == IB_MORPH_STRAIGHT ? 0 : ib_angle_near(morph->turn - frame.angle, 0);
  for (guint i = 0; i < morph->n; i++)
    morph->points[i].turn = whole;
  if (blend == IB_MORPH_BENDING)
    find_edge_turns(morph, whole);
  morph->has_free_ends = blend == IB_MORPH_BENDING && has_free_ends(morph);

  IbFit fit = ib_morph_fit(morph);
  IbPoint centre = ib_fit_centre(&fit, 0);
  IbSimilarity back = ib_similarity_invert(ib_similarity_tween_at(&frame, 1));
  float radius = 0, scale = ib_norm(ib_fit_solve(&fit, ib_point(1, 0), 0).turn) / frame.scale;
  for (guint i = 0; i < morph->n; i++)
    radius = MAX(radius, ib_distance(morph->points[i].at[0], centre));
  morph->own = ib_similarity_tween_new(centre, ib_similarity_apply(back, ib_fit_centre(&fit, 1)),
                                       whole, scale, radius);
}

/* Lays the interpolated edges end to end from the origin, in the group's frame. */
static void chain_edges(const IbMorph *morph, IbPoint inverse_frame, float t, IbPoint *points) {
  double x = 0, y = 0;
  points[0] = ib_point(0, 0);
  for (guint i = 1; i < morph->n; i++) {
    const IbMorphPoint *a = &morph->points[i - 1], *b = a + 1;
    IbPoint edge = ib_lerp_turning(ib_sub(b->at[0], a->at[0]),
                                   ib_mul(ib_sub(b->at[1], a->at[1]), inverse_frame), a->turn, t);
    x += edge.x;
    y += edge.y;
    points[i] = ib_point(x, y);
  }
}

static void sample_in_arcs(const IbMorph *morph, float t, IbPoint *points) {
  guint last = morph->n - 1;
  const IbPoint *head = morph->points[0].at, *tail = morph->points[last].at;
  IbPoint inverse_frame = ib_polar(1 / morph->frame.scale, -morph->frame.angle);
  chain_edges(morph, inverse_frame, t, points);

  /* The chained edges need not close, or span the interpolated chord. Unless the ends are free, the
   * error is spread along the line. */
  IbPoint chord =
      ib_lerp_turning(ib_sub(tail[0], head[0]), ib_mul(ib_sub(tail[1], head[1]), inverse_frame),
                      morph->own.angle, t);
  IbPoint closure_error = ib_scale(ib_sub(chord, points[last]), !morph->has_free_ends),
          centre = ib_point(0, 0);
  for (guint i = 1; i <= last; i++) {
    points[i] = ib_step(points[i], closure_error, morph->along[i]);
    centre = ib_step(centre, ib_add(points[i - 1], points[i]),
                     (morph->along[i] - morph->along[i - 1]) / 2);
  }

  IbSimilarity frame = ib_similarity_tween_at(&morph->frame, t);
  IbPoint shift =
      ib_sub(ib_similarity_apply(ib_similarity_tween_at(&morph->own, t), morph->own.from), centre);
  for (guint i = 0; i <= last; i++)
    points[i] = ib_similarity_apply(frame, ib_add(points[i], shift));
}

float ib_morph_clock(const IbMorph *morph, float t) {
  return t + ib_dot(ib_spline_bends(t), ib_point(morph->pace[0] - 1, morph->pace[1] - 1));
}

void ib_morph_points_at(const IbMorph *morph, float t, IbPoint *points) {
  float leaving = ib_spline_bends(t).x, arriving = ib_spline_bends(t).y;
  float clock = ib_morph_clock(morph, t);

  gboolean in_arcs = !ib_morph_is_straight(morph) && t != 0 && t != 1;
  if (in_arcs)
    sample_in_arcs(morph, clock, points);
  for (guint i = 0; i < morph->n; i++) {
    const IbMorphPoint *point = &morph->points[i];
    IbPoint base = in_arcs  ? points[i]
                   : t == 1 ? point->at[1]
                            : ib_lerp(point->at[0], point->at[1], clock);
    points[i] = ib_step(ib_step(base, point->drift[0], leaving), point->drift[1], arriving);
  }
}
