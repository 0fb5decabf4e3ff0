/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/mismatch.h"

#define N IB_MISMATCH_POINTS

/* A share of the shape's radius that any two drawings of it differ by. */
#define NOISE 0.03f

/* Flipping an arc across its chord is penalised like a rotation of this many radians. */
#define FLIP 1.5f

/* The penalty for a shallow arc is limited to this many radians for each radius that its points
 * move, as a root mean square. */
#define FLEX 2

/* The weight of an error along the outline, against one across it. It is low because points evenly
 * spaced on a tall ellipse are no longer so once it is squashed into a wide one. */
#define SLIDE 0.06f

/* A squash by a factor of e is penalised like a rotation of this many radians. With this a ball
 * goes from tall to wide by squashing, but a plank by falling over. */
#define SQUASH 0.7f

/* Thickness added to a shape, as a share of its radius, to avoid dividing by zero. */
#define THINNEST 0.01f

static const IbMismatch impossible = {G_MAXFLOAT, 0};

/* Centres the points and scales them to a radius of 1. */
static void normalise(const IbPoint *points, IbPoint *normal) {
  IbPoint centre = ib_point(0, 0);
  float spread = 0;
  for (int i = 0; i < N; i++)
    centre = ib_step(centre, ib_sub(points[i], points[0]), 1.0f / N);
  for (int i = 0; i < N; i++) {
    normal[i] = ib_sub(ib_sub(points[i], points[0]), centre);
    spread += ib_dot(normal[i], normal[i]) / N;
  }
  for (int i = 0; spread > 0 && i < N; i++)
    normal[i] = ib_scale(normal[i], 1 / sqrtf(spread));
}

static IbMismatch by_turning(const IbPoint *a, const IbPoint *b, float expected) {
  IbPoint sum = ib_point(0, 0);
  for (int i = 0; i < N; i++)
    sum = ib_step(sum, ib_point(ib_dot(a[i], b[i]), ib_cross(a[i], b[i])), 1.0f / N);
  float turn = ib_norm(sum) > 0 ? ib_angle_near(ib_angle(sum), expected) : expected;
  float residual = sqrtf(fmaxf(2 - 2 * ib_norm(sum), 0));
  return (IbMismatch){(residual + NOISE) * (1 + fabsf(turn - expected)), turn};
}

/* Writes the least-squares scale from `a` to `b` along and across the axes; returns the
 * residual. */
static float fit_squash(const IbPoint *a, IbPoint axis_a, const IbPoint *b, IbPoint axis_b,
                        float factors[2]) {
  float residual = 1;
  for (int axis = 0; axis < 2; axis++) {
    float size = THINNEST * THINNEST, overlap = 0;
    for (int i = 0; i < N; i++) {
      float from = ib_dot(a[i], axis_a);
      size += from * from / N;
      overlap += from * ib_dot(b[i], axis_b) / N;
    }
    factors[axis] = overlap / size;
    residual -= overlap * factors[axis];
    axis_a = ib_perpendicular(axis_a);
    axis_b = ib_perpendicular(axis_b);
  }
  return sqrtf(fmaxf(residual, 0));
}

static float extent(const IbPoint *points, IbPoint axis) {
  float low = 0, high = 0;
  for (int i = 0; i < N; i++) {
    low = MIN(low, ib_dot(points[i], axis));
    high = MAX(high, ib_dot(points[i], axis));
  }
  return high - low + THINNEST;
}

static IbMismatch by_squashing(const IbPoint *a, const IbPoint *b, float expected) {
  IbPoint turn = ib_polar(1, expected);
  float factors[2] = {extent(b, turn) / extent(a, ib_point(1, 0)),
                      extent(b, ib_perpendicular(turn)) / extent(a, ib_point(0, 1))};
  float residual = 0;
  for (int i = 0; i < N; i++) {
    IbPoint squashed = ib_mul(ib_point(factors[0] * a[i].x, factors[1] * a[i].y), turn);
    float off = MIN(ib_segment_distance(squashed, b[(i + N - 1) % N], b[i]),
                    ib_segment_distance(squashed, b[i], b[(i + 1) % N]));
    residual += (off * off + SLIDE * SLIDE * ib_distance2(squashed, b[i])) / N;
  }
  float squash = SQUASH * fabsf(logf(factors[0] / factors[1]));
  return (IbMismatch){(sqrtf(residual) + NOISE) * (1 + squash), expected};
}

/* How far the points move across the chord. */
static float flexing(const IbPoint *a, IbPoint chord_a, const IbPoint *b, IbPoint chord_b) {
  float sum = 0;
  for (int i = 0; i < N; i++)
    sum += glm_pow2(ib_cross(chord_a, a[i]) - ib_cross(chord_b, b[i])) / N;
  return sqrtf(sum);
}

static IbMismatch by_bowing(const IbPoint *a, const IbPoint *b, float expected) {
  IbPoint chord_a = ib_sub(a[N - 1], a[0]), chord_b = ib_sub(b[N - 1], b[0]);
  if (MIN(ib_norm(chord_a), ib_norm(chord_b)) < 1)
    return impossible;
  float factors[2], residual = fit_squash(a, ib_unit(chord_a), b, ib_unit(chord_b), factors);
  float turn = ib_angle_near(ib_angle_between(chord_a, chord_b), expected);
  float bow = factors[0] * factors[1] > 0 ? MIN(fabsf(logf(factors[0] / factors[1])), FLIP) : FLIP;
  bow = MIN(bow, FLEX * flexing(a, ib_unit(chord_a), b, ib_unit(chord_b)));
  return (IbMismatch){(residual + NOISE) * (1 + fabsf(turn - expected) + bow), turn};
}

IbMismatch ib_mismatch(const IbPoint *from, const IbPoint *to, gboolean open, float expected) {
  IbPoint a[N], b[N];
  normalise(from, a);
  normalise(to, b);
  IbMismatch turned = by_turning(a, b, expected);
  IbMismatch squashed = open ? by_bowing(a, b, expected) : by_squashing(a, b, expected);
  return squashed.cost < turned.cost ? squashed : turned;
}
