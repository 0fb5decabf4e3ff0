/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/match-cost.h"

/* A difference in shape counts this much on top of the distance that it causes. */
#define SHAPE_WEIGHT 1.5f

/* The cost of a radian of a limb's swing, as a share of its length. Costed as a plain displacement,
 * the same swing would be over four times as much. */
#define SWING_COST 0.2f

/* Differences in colour and width up to which styles read from ink count as equal, and the
 * difference from which they count in full. */
#define COLOR_NOISE 0.08f
#define WIDTH_NOISE 0.15f
#define FULL_DIFFERENCE 0.6f

/* The difference between a fill and a line of the same colour. */
#define FLATTENING 0.3f

static const IbMatchCost no_match = {.cost = G_MAXFLOAT};

/* The samples of `descriptor` from a start, in a direction. */
static void take_samples(const IbStrokeDescriptor *descriptor, int start, gboolean reversed,
                         IbPoint *samples) {
  for (int i = 0; i < IB_SAMPLES; i++) {
    int k = reversed ? IB_SAMPLES - 1 - i : i;
    samples[i] = descriptor->ring ? descriptor->ring[(start + k * IB_RING_STEPS) % IB_RING]
                                  : descriptor->samples[k];
  }
}

/* The start and direction apply to `b`, unless only `a` is closed. */
static gboolean chooses_on_first(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b) {
  return a->ring && !b->ring;
}

static void corresponding_samples(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b,
                                  IbMatchCost match_cost, IbPoint *from, IbPoint *to) {
  gboolean first = chooses_on_first(a, b);
  take_samples(first ? a : b, match_cost.start, match_cost.reversed, first ? from : to);
  for (int i = 0; i < IB_SAMPLES; i++)
    (first ? to : from)[i] = (first ? b : a)->samples[i];
}

/* The complex correlation, whose angle is the least-squares rotation from `from` to `to`. */
static IbPoint correlate(const IbPoint *from, const IbPoint *to) {
  IbPoint sum = ib_point(0, 0);
  for (int i = 0; i < IB_SAMPLES; i++)
    sum = ib_add(sum, ib_point(ib_dot(from[i], to[i]), ib_cross(from[i], to[i])));
  return sum;
}

/* How well the samples agree from that start, under `turn`, or under any rotation if it is NULL. It
 * is normalised, as samples that fall on corners lie further out, and would otherwise agree better.
 */
static float agreement(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b, int start,
                       gboolean reversed, const IbPoint *turn) {
  gboolean first = chooses_on_first(a, b);
  const IbStrokeDescriptor *chosen = first ? a : b;
  const IbPoint *fixed = (first ? b : a)->samples,
                *others = chosen->ring ? chosen->ring : chosen->samples;
  guint stride = chosen->ring ? IB_RING_STEPS : 1;
  float dot = 0, cross = 0, size = G_MINFLOAT;
  for (guint i = 0; i < IB_SAMPLES; i++) {
    IbPoint other = others[(start + i * stride) % IB_RING],
            own = fixed[reversed ? IB_SAMPLES - 1 - i : i];
    dot += own.x * other.x + own.y * other.y;
    cross += own.x * other.y - own.y * other.x;
    size += other.x * other.x + other.y * other.y;
  }
  IbPoint sum = ib_point(dot, first ? -cross : cross);
  return (turn ? ib_dot(sum, *turn) : ib_norm(sum)) / sqrtf(size);
}

/* The start and direction that agree best. Round a closed stroke the start is sought among the
 * samples, and then between the best and its neighbours. */
static IbMatchCost choose_correspondence(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b,
                                         const IbPoint *turn) {
  IbMatchCost best = {0};
  float most = -G_MAXFLOAT;
  int starts = a->ring || b->ring ? IB_RING : 1;
  for (int reversed = FALSE; reversed <= TRUE; reversed++)
    for (int start = starts > 1 ? IB_RING_STEPS / 2 : 0;
         start < starts && a->orientation * b->orientation != (reversed ? 1 : -1);
         start += IB_RING_STEPS) {
      float own = agreement(a, b, start, reversed, turn);
      best = own > most ? (IbMatchCost){.start = start, .reversed = reversed} : best;
      most = MAX(most, own);
    }
  for (int step = IB_RING_STEPS / 2; starts > 1 && step > 0; step /= 2)
    for (int middle = best.start + IB_RING, sign = -1; sign <= 1; sign += 2) {
      float own = agreement(a, b, (middle + sign * step) % IB_RING, best.reversed, turn);
      best.start = own > most ? (middle + sign * step) % IB_RING : best.start;
      most = MAX(most, own);
    }
  return best;
}

static float mean_distance(const IbPoint *from, IbPoint turn, IbPoint shift, const IbPoint *to) {
  float sum = 0;
  for (int i = 0; i < IB_SAMPLES; i++)
    sum += ib_distance(ib_add(ib_mul(from[i], turn), shift), to[i]);
  return sum / IB_SAMPLES;
}

static IbMatchCost evaluate(const IbStrokeDescriptor *a, IbSimilarity warp,
                            const IbStrokeDescriptor *b, IbMatchCost match_cost) {
  IbPoint from[IB_SAMPLES], to[IB_SAMPLES],
      offset = ib_sub(ib_similarity_apply(warp, a->centre), b->centre);
  corresponding_samples(a, b, match_cost, from, to);
  match_cost.cost = mean_distance(from, warp.turn, offset, to) +
                    SHAPE_WEIGHT * mean_distance(from, warp.turn, ib_point(0, 0), to);
  return match_cost;
}

IbMatchCost ib_match_cost(const IbStrokeDescriptor *a, IbSimilarity warp,
                          const IbStrokeDescriptor *b, float limit) {
  float lower_bound = ib_distance(ib_similarity_apply(warp, a->centre), b->centre) +
                      0.5f * fabsf(ib_norm(warp.turn) * a->radius - b->radius);
  return lower_bound > limit ? no_match
                             : evaluate(a, warp, b, choose_correspondence(a, b, &warp.turn));
}

IbMatchCost ib_match_cost_directed(const IbStrokeDescriptor *a, IbSimilarity warp,
                                   const IbStrokeDescriptor *b, gboolean reversed) {
  return evaluate(a, warp, b, (IbMatchCost){.reversed = reversed});
}

IbMatchCost ib_match_cost_about_end(const IbStrokeDescriptor *a, IbPoint turn, int end,
                                    const IbStrokeDescriptor *b, int other_end) {
  IbMatchCost match_cost = {.reversed = end != other_end, .hinged = TRUE};
  IbPoint from[IB_SAMPLES], to[IB_SAMPLES];
  corresponding_samples(a, b, match_cost, from, to);
  for (int i = 0; i < IB_SAMPLES; i++) {
    from[i] = ib_mul(ib_add(from[i], ib_sub(a->centre, a->ends[end])), turn);
    to[i] = ib_add(to[i], ib_sub(b->centre, b->ends[other_end]));
  }
  float angle = ib_angle(correlate(from, to));
  match_cost.cost =
      (1 + SHAPE_WEIGHT) * mean_distance(from, ib_polar(1, angle), ib_point(0, 0), to) +
      SWING_COST * fabsf(angle) * b->length;
  return match_cost;
}

gboolean ib_is_hinge(const IbStrokeDescriptor *a, int end, const IbStrokeDescriptor *b,
                     int other_end) {
  if (a->ring || b->ring)
    return FALSE;
  return (a->hangs_by[end] && b->touches[other_end].n > 0) ||
         (a->touches[end].n > 0 && b->hangs_by[other_end]) ||
         ib_distance(a->ends[end], b->ends[other_end]) < IB_SAME_POSITION;
}

IbMatchCost ib_match_cost_hinged(const IbStrokeDescriptor *a, IbPoint turn, int end, IbPoint joint,
                                 const IbStrokeDescriptor *b) {
  IbMatchCost best = no_match;
  for (int other_end = 0; other_end < 2; other_end++) {
    float miss = ib_distance(joint, b->ends[other_end]);
    if (!ib_is_hinge(a, end, b, other_end) || miss > b->length / 2)
      continue;
    IbMatchCost match_cost = ib_match_cost_about_end(a, turn, end, b, other_end);
    match_cost.cost += IB_JOINT_WEIGHT * miss;
    if (match_cost.cost < best.cost)
      best = match_cost;
  }
  return best;
}

IbMatchCost ib_match_cost_of_shape(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b) {
  IbMatchCost match_cost = choose_correspondence(a, b, NULL);
  IbPoint from[IB_SAMPLES], to[IB_SAMPLES];
  corresponding_samples(a, b, match_cost, from, to);
  IbPoint turn = ib_scale(ib_unit(correlate(from, to)), a->radius > 0 ? b->radius / a->radius : 0);
  match_cost.cost = mean_distance(from, turn, ib_point(0, 0), to) / MAX(b->radius, 1);
  return match_cost;
}

IbFit ib_match_cost_fit(const IbStrokeDescriptor *a, const IbStrokeDescriptor *b,
                        IbMatchCost match_cost) {
  IbPoint from[IB_SAMPLES], to[IB_SAMPLES];
  corresponding_samples(a, b, match_cost, from, to);
  IbFit fit = {0};
  for (int i = 0; i < IB_SAMPLES; i++)
    ib_fit_add(&fit, ib_add(from[i], a->centre), ib_add(to[i], b->centre), 1);
  return fit;
}

float ib_style_difference(const IbStyle *a, const IbStyle *b) {
  /* A fill may flatten into a line of its colour, as an eye shuts. */
  const IbStyle *fill = ib_style_has_outline(a) ? b : a, *line = fill == a ? b : a;
  if (!ib_style_has_outline(fill) && ib_style_has_fill(fill) && !ib_style_has_fill(line) &&
      ib_style_has_outline(line))
    return FLATTENING +
           ib_ramp(COLOR_NOISE, FULL_DIFFERENCE, ib_color_distance(fill->fill, line->color));
  IbColor none = {0};
  float outline = ib_color_distance(ib_style_has_outline(a) ? a->color : none,
                                    ib_style_has_outline(b) ? b->color : none);
  float width = fabsf(a->pen.width - b->pen.width) / (a->pen.width + b->pen.width + 2);

  return ib_ramp(COLOR_NOISE, FULL_DIFFERENCE, MAX(outline, ib_color_distance(a->fill, b->fill))) +
         ib_ramp(WIDTH_NOISE, FULL_DIFFERENCE, width) / 2;
}
