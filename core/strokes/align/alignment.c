/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/align/alignment.h"

#include "core/geom/order.h"
#include "core/strokes/align/proposals.h"

#define N IB_CONTOUR_SAMPLES

/* Guesses that differ by fewer radians give the same candidates. */
#define SAME_GUESS 0.3f

/* The user's own anchors are kept unless another candidate costs less than this share of theirs. */
#define DISCOUNT TUNE("ANCHOR", 0.6f)

/* Half a turn could go either way round, so an artist who means one seldom draws just that. It costs
 * this much more, and a frown becomes a smile upright. */
#define HALF_TURN_WEIGHT 5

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

/* Takes over the knots, which may be NULL. Returns whether they fit the map so well that nothing
 * else need be tried. */
static gboolean add_candidate(IbAligner *aligner, GArray *knots, Guess guess, IbAffine map, float discount) {
  if (!knots)
    return FALSE;
  IbPoint from[N + 1], to[N + 1];
  ib_knots_sample(knots, aligner->contours, N + 1, from, to);
  IbScore score = ib_score_new(from, to, N + 1, TRUE);
  float radius = sqrtf(score.to_to) + IB_FLATNESS, slip = 1, fixed = 0;
  for (int i = 0; i <= N; i++) {
    IbPoint carried = ib_similarity_apply(aligner->warp, from[i]);
    slip = fminf(slip, fminf(ib_distance(from[i], to[i]), ib_distance(carried, to[i])) / radius);
    /* A point may slide a little along a side that stays where it is. */
    IbPoint before = to[MAX(i, 1) - 1], after = to[MIN(i + 1, N)];
    fixed += (fminf(ib_segment_distance(from[i], before, after), ib_segment_distance(carried, before, after)) < IB_MISFIT_NOISE * radius) / (float)N;
  }
  IbAlignment alignment = {knots, score, relative_orientation(aligner) == (guess.reversed ? 1 : -1), 1 + TUNE("SLIP", 0.6f) * slip, discount * expf(-TUNE("FIXED", 3) * fixed)};
  g_ptr_array_add(aligner->candidates, g_memdup2(&alignment, sizeof alignment));
  return score.misfit + ib_score_residual(&score, map).unturned < IB_MISFIT_NOISE;
}

/* The contour's size along an axis, with a pixel added so that it is never 0. */
static float extent(const IbContour *contour, IbPoint axis) {
  float low = G_MAXFLOAT, high = -G_MAXFLOAT;
  for (guint i = 0; i < contour->line->n; i++) {
    low = MIN(low, ib_dot(contour->line->points[i], axis));
    high = MAX(high, ib_dot(contour->line->points[i], axis));
  }
  return high - low + IB_FLATNESS;
}

/* The map, stretched so that it gives the first contour the second's width and height. */
static IbAffine stretched(const IbAligner *aligner, IbAffine map) {
  IbContour *const *contours = aligner->contours;
  return (IbAffine){.x = ib_scale(map.x, extent(contours[1], map.x) / extent(contours[0], ib_point(1, 0))),
                    .y = ib_scale(map.y, extent(contours[1], map.y) / extent(contours[0], ib_point(0, 1)))};
}

static void try_guess(IbAligner *aligner, Guess guess) {
  for (guint i = 0; i < aligner->guesses->len; i++) {
    Guess old = g_array_index(aligner->guesses, Guess, i);
    if (old.flips == guess.flips && old.reversed == guess.reversed &&
        fabsf(ib_angle_near(old.angle - guess.angle, 0)) < SAME_GUESS)
      return;
  }
  g_array_append_val(aligner->guesses, guess);

  IbContour *const *contours = aligner->contours;
  IbAffine rigid = {.x = ib_polar(guess.flips ? -1 : 1, guess.angle), .y = ib_polar(1, guess.angle + IB_PI / 2)},
           map = stretched(aligner, rigid);
  if (add_candidate(aligner, ib_propose_anchors(contours, map, guess.reversed), guess, map, DISCOUNT) ||
      add_candidate(aligner, ib_propose_mapped(contours, map, guess.reversed, FALSE), guess, map, 1) ||
      MIN(contours[0]->measure->length, contours[1]->measure->length) < 1)
    return;
  add_candidate(aligner, ib_propose_mapped(contours, rigid, guess.reversed, FALSE), guess, map, 1);
  add_candidate(aligner, ib_propose_mapped(contours, map, guess.reversed, TRUE), guess, map, 1);
  if (guess.angle == 0 && !guess.flips)
    add_candidate(aligner, ib_propose_symmetric(contours, guess.reversed), guess, map, DISCOUNT);
}

/* Tries each rotation at which the contours' samples agree better than at those beside it, and
 * better than upright. */
static void try_own_turns(IbAligner *aligner, gboolean reversed) {
  int shifts = is_closed(aligner, 0) || is_closed(aligner, 1) ? N : 1;
  IbPoint sums[N];
  float upright = 0;
  for (int shift = 0; shift < shifts; shift++) {
    sums[shift] =
        ib_correlate(aligner->contours[0]->samples, aligner->contours[1]->samples, N, shift, reversed);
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
  float short_of_half = IB_PI - fabsf(ib_score_residual(&alignment->score, map).turn);
  float weight = alignment->turn_weight + HALF_TURN_WEIGHT * (short_of_half < SAME_GUESS / 2);
  return alignment->discount * ib_score_cost(&alignment->score, map, weight, 0);
}

static int cheapest_first(gconstpointer a, gconstpointer b, gpointer map) {
  return IB_COMPARE(ib_alignment_cost(*(IbAlignment *const *)a, *(IbAffine *)map),
                    ib_alignment_cost(*(IbAlignment *const *)b, *(IbAffine *)map));
}

GPtrArray *ib_aligner_rank(IbAligner *aligner, IbAffine map) {
  gboolean flips = ib_affine_area(map) < 0;
  for (Guess guess = {flips, ib_angle_between(ib_point(0, 1), map.y), FALSE}; guess.reversed <= TRUE; guess.reversed++)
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
