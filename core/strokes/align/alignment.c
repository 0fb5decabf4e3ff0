/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/align/alignment.h"

#include "core/geom/order.h"
#include "core/strokes/align/elastic.h"

#define N IB_CONTOUR_SAMPLES

/* Guesses that differ by fewer radians give the same candidates. */
#define SAME_GUESS 0.3f

/* The user's own anchors are kept unless another candidate costs less than this share of theirs. */
#define ANCHOR_DISCOUNT TUNE("ANCHOR", 0.6f)

/* The deformation that is added when no point stays put. A limb that swings about one end thus
 * beats one that flips end over end. */
#define SLIP_COST TUNE("SLIP", 0.3f)

/* A guess at the motion: perhaps a flip from left to right, and then a rotation. */
typedef struct {
  gboolean flips;
  float angle;
  gboolean reversed; /* the direction along the second contour */
} Guess;

static gboolean is_closed(const IbAligner *aligner, int side) {
  return aligner->contours[side]->line->closed;
}

/* 1 if two outlines run the same way round, -1 if they do not, and 0 if that is not known. */
static int relative_orientation(const IbAligner *aligner) {
  return aligner->contours[0]->orientation * aligner->contours[1]->orientation;
}

static gboolean is_allowed(const IbAligner *aligner, Guess guess) {
  if (aligner->direction != IB_DIRECTION_AUTO)
    return guess.reversed == (aligner->direction == IB_DIRECTION_REVERSED);
  return relative_orientation(aligner) != (guess.reversed == guess.flips ? -1 : 1);
}

static void free_alignment(gpointer alignment) {
  g_array_unref(((IbAlignment *)alignment)->knots);
  g_free(alignment);
}

/* Takes over the knots, and returns their score. */
static const IbScore *add_candidate(IbAligner *aligner, GArray *knots, Guess guess, float discount) {
  IbPoint from[N + 1], to[N + 1];
  ib_knots_sample(knots, aligner->contours, N + 1, from, to);
  IbAlignment *alignment = g_new(IbAlignment, 1);
  *alignment = (IbAlignment){knots, ib_score_new(from, to, N + 1, TRUE),
                             relative_orientation(aligner) == (guess.reversed ? 1 : -1), 1, discount};
  float radius = sqrtf(alignment->score.to_to) + IB_FLATNESS;
  for (int i = 0; i <= N; i++)
    alignment->slip = fminf(alignment->slip,
                            fminf(ib_distance(from[i], to[i]),
                                  ib_distance(ib_similarity_apply(aligner->warp, from[i]), to[i])) /
                                radius);
  g_ptr_array_add(aligner->candidates, alignment);
  return &alignment->score;
}

/* The contour's standard deviation along an axis, with a little added so that it is never 0. */
static float extent(const IbContour *contour, IbPoint axis) {
  float along = 0, all = G_MINFLOAT;
  for (int i = 0; i < N; i++) {
    along += glm_pow2(ib_dot(contour->samples[i], axis));
    all += glms_vec2_norm2(contour->samples[i]);
  }
  return sqrtf(along + all / N);
}

/* The guess as a linear map, which also stretches the first contour to the second's proportions. */
static IbAffine map_of(const IbAligner *aligner, Guess guess) {
  IbPoint x = ib_polar(guess.flips ? -1 : 1, guess.angle), y = ib_polar(1, guess.angle + IB_PI / 2);
  IbContour *const *contours = aligner->contours;
  return (IbAffine){.x = ib_scale(x, extent(contours[1], x) / extent(contours[0], ib_point(1, 0))),
                    .y = ib_scale(y, extent(contours[1], y) / extent(contours[0], ib_point(0, 1)))};
}

/* Of two cyclic lists: the real part is their agreement, and the angle their best rotation. The
 * first point meets that at `shift`, or if `reversed` the one before it. */
static IbPoint correlate(const IbPoint *from, const IbPoint *to, int n, int shift,
                         gboolean reversed) {
  IbPoint sum = ib_point(0, 0);
  for (int i = 0, j = (shift + n - reversed) % n; i < n; i++) {
    sum = ib_add(sum, ib_point(ib_dot(from[i], to[j]), ib_cross(from[i], to[j])));
    j = reversed ? (j == 0 ? n : j) - 1 : (j + 1 == n ? 0 : j + 1);
  }
  return sum;
}

/* The shift at which two cyclic lists agree best, with the fraction that a parabola gives. */
static double best_shift(const IbPoint *from, const IbPoint *to, int n, gboolean reversed) {
  g_autofree float *agreements = g_new0(float, n);
  int best = 0;
  for (int shift = 0; shift < n; shift++) {
    agreements[shift] = correlate(from, to, n, shift, reversed).x;
    best = agreements[shift] > agreements[best] ? shift : best;
  }
  float before = agreements[best] - agreements[(best + n - 1) % n],
        after = agreements[best] - agreements[(best + 1) % n];
  return best + (before - after) / (2 * (before + after) + G_MINFLOAT);
}

/* Where two contours should start if they were matched evenly by length. */
static IbKnot find_start(const IbAligner *aligner, IbAffine map, gboolean reversed) {
  if (!is_closed(aligner, 0) && !is_closed(aligner, 1))
    return (IbKnot){{0, reversed}};
  IbPoint from[N];
  for (int i = 0; i < N; i++)
    from[i] = ib_affine_vector(map, aligner->contours[0]->samples[i]);
  double shift = best_shift(from, aligner->contours[1]->samples, N, reversed) / N;
  return is_closed(aligner, 1) ? (IbKnot){{0, shift}}
                               : (IbKnot){{reversed ? shift : -shift, reversed}};
}

static IbPoint *list_anchors(const IbContour *contour, IbAffine map, int n) {
  IbPoint *anchors = g_new0(IbPoint, n);
  for (int i = 0; i < n; i++) {
    double u = g_array_index(contour->steps, double, i * IB_SEGMENT_STEPS);
    anchors[i] = ib_affine_vector(map, ib_sub(ib_measure_point(contour->measure, u), contour->centre));
  }
  return anchors;
}

/* Points with the same Bézier parameter meet. NULL unless the contours have as many anchors. */
static GArray *match_anchors(const IbAligner *aligner, IbAffine map, gboolean reversed) {
  const GArray *first = aligner->contours[0]->steps, *second = aligner->contours[1]->steps;
  if (!first || !second || first->len != second->len || is_closed(aligner, 0) != is_closed(aligner, 1))
    return NULL;
  int steps = (int)first->len - 1, n = steps / IB_SEGMENT_STEPS, start = reversed * steps;
  if (is_closed(aligner, 0)) {
    g_autofree IbPoint *from = list_anchors(aligner->contours[0], map, n);
    g_autofree IbPoint *to = list_anchors(aligner->contours[1], ib_affine_identity(), n);
    start = ((int)lround(best_shift(from, to, n, reversed)) + n - reversed) % n * IB_SEGMENT_STEPS;
  }
  GArray *knots = ib_knots_new();
  for (int i = 0; i <= steps; i++) {
    int j = start + (reversed ? -i : i), lap = (j > steps) - (j < 0);
    IbKnot knot = {{g_array_index(first, double, i), g_array_index(second, double, j - lap * steps) + lap}};
    g_array_append_val(knots, knot);
  }
  return knots;
}

static void try_guess(IbAligner *aligner, Guess guess) {
  for (guint i = 0; i < aligner->guesses->len; i++) {
    Guess old = g_array_index(aligner->guesses, Guess, i);
    if (old.flips == guess.flips && old.reversed == guess.reversed &&
        fabsf(ib_angle_near(old.angle - guess.angle, 0)) < SAME_GUESS)
      return;
  }
  g_array_append_val(aligner->guesses, guess);
  IbAffine map = map_of(aligner, guess);
  GArray *anchors = match_anchors(aligner, map, guess.reversed);
  const IbScore *score = anchors ? add_candidate(aligner, anchors, guess, ANCHOR_DISCOUNT) : NULL;
  if (score && score->misfit + ib_score_residual(score, map).unturned < IB_MISFIT_NOISE)
    return;
  IbKnot start = find_start(aligner, map, guess.reversed),
         end = {{start.u[0] + 1, start.u[1] + (guess.reversed ? -1 : 1)}};
  add_candidate(aligner, g_array_append_vals(ib_knots_new(), (IbKnot[]){start, end}, 2), guess, 1);
  if (MIN(aligner->contours[0]->measure->length, aligner->contours[1]->measure->length) > 1)
    add_candidate(aligner, ib_elastic_match(aligner->contours, map, start, guess.reversed), guess, 1);
}

/* Tries each rotation at which the contours' samples agree better than at those beside it, and
 * better than upright. */
static void try_own_turns(IbAligner *aligner, gboolean reversed) {
  int shifts = is_closed(aligner, 0) || is_closed(aligner, 1) ? N : 1;
  IbPoint sums[N];
  float upright = 0;
  for (int shift = 0; shift < shifts; shift++) {
    sums[shift] =
        correlate(aligner->contours[0]->samples, aligner->contours[1]->samples, N, shift, reversed);
    upright = MAX(upright, sums[shift].x);
  }
  for (int turns = 0; turns < TUNE("NTURN", 2); turns++) {
    int best = -1;
    for (int shift = 0; shift < shifts; shift++) {
      float size = ib_norm(sums[shift]);
      if (size > upright && size >= ib_norm(sums[(shift + 1) % shifts]) &&
          size >= ib_norm(sums[(shift + shifts - 1) % shifts]) &&
          (best < 0 || size - upright + 0.01f * sums[shift].x > ib_norm(sums[best]) - upright + 0.01f * sums[best].x))
        best = shift;
    }
    if (best < 0)
      return;
    try_guess(aligner, (Guess){FALSE, ib_angle(sums[best]), reversed});
    sums[best] = ib_point(-ib_norm(sums[best]), 0);
  }
}

IbAligner *ib_aligner_new(IbContour *from, IbContour *to, IbDirection direction, IbSimilarity warp) {
  IbAligner *aligner = g_new(IbAligner, 1);
  *aligner = (IbAligner){{from, to}, direction, warp, g_ptr_array_new_with_free_func(free_alignment),
                         g_array_new(FALSE, FALSE, sizeof(Guess))};
  for (Guess guess = {0}; guess.reversed <= TRUE; guess.reversed++)
    if (is_allowed(aligner, guess)) {
      try_guess(aligner, guess);
      try_own_turns(aligner, guess.reversed);
    }
  return aligner;
}

void ib_aligner_free(IbAligner *aligner) {
  ib_contour_free(aligner->contours[0]);
  ib_contour_free(aligner->contours[1]);
  g_ptr_array_unref(aligner->candidates);
  g_array_unref(aligner->guesses);
  g_free(aligner);
}

float ib_alignment_cost(const IbAlignment *alignment, IbAffine map) {
  return alignment->discount * ib_score_cost(&alignment->score, map, SLIP_COST * alignment->slip);
}

static int cheapest_first(gconstpointer a, gconstpointer b, gpointer map) {
  return IB_COMPARE(ib_alignment_cost(*(IbAlignment *const *)a, *(IbAffine *)map),
                    ib_alignment_cost(*(IbAlignment *const *)b, *(IbAffine *)map));
}

GPtrArray *ib_aligner_rank(IbAligner *aligner, IbAffine map) {
  gboolean flips = ib_affine_area(map) < 0;
  for (Guess guess = {flips, ib_angle(map.y) - IB_PI / 2, FALSE}; guess.reversed <= TRUE; guess.reversed++)
    if (is_allowed(aligner, guess))
      try_guess(aligner, guess);
  GPtrArray *ranked = g_ptr_array_new();
  gboolean is_free = aligner->direction == IB_DIRECTION_AUTO && relative_orientation(aligner) != 0;
  for (guint i = 0; i < aligner->candidates->len; i++)
    if (!is_free || ((IbAlignment *)aligner->candidates->pdata[i])->mirrors == flips)
      g_ptr_array_add(ranked, aligner->candidates->pdata[i]);
  g_ptr_array_sort_with_data(ranked, cheapest_first, &map);
  return ranked;
}

const IbAlignment *ib_aligner_best(IbAligner *aligner, IbAffine map) {
  g_autoptr(GPtrArray) ranked = ib_aligner_rank(aligner, map);
  return ranked->pdata[0];
}
