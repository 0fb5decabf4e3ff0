/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/align/alignment.h"

#include "core/geom/order.h"
#include "core/strokes/align/proposals.h"

#define N IB_CONTOUR_SAMPLES

/* Guesses that differ by fewer radians give the same candidates. */
#define SAME_GUESS 0.3f

/* Factors on the cost of a candidate that keeps the user's anchors or a symmetry, and of one that
 * leaves the whole line in place. */
#define DISCOUNT 0.6f
#define RESTING_DISCOUNT 0.05f

/* A turn costs up to this much more if no point stays in place as its pivot. */
#define NO_PIVOT_WEIGHT 0.6f

/* Half a turn could go either way round, so an artist who means one seldom draws just that. It
 * costs this much more, and a frown becomes a smile upright. */
#define HALF_TURN_WEIGHT 5

/* A guess at the motion: perhaps a flip from left to right, and then a rotation. */
typedef struct {
  gboolean flips;
  float angle;
  gboolean reversed; /* the direction along the second contour */
} Guess;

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

/* Weighs what stays in place, on the canvas or among its neighbours. A turn is likelier about such
 * a point, and an alignment that leaves whole sides there is likelier than one that slides them. */
static void weigh_rest(const IbAligner *aligner, const IbPoint *from, const IbPoint *to,
                       IbAlignment *alignment) {
  float radius = sqrtf(alignment->score.to_to) + IB_FLATNESS, least_move = 1, resting = 0;
  for (int i = 0; i <= N; i++) {
    IbPoint places[] = {from[i], ib_similarity_apply(aligner->warp, from[i])};
    float off_side = G_MAXFLOAT;
    for (int k = 0; k < 2; k++) {
      least_move = MIN(least_move, ib_distance(places[k], to[i]) / radius);
      off_side =
          MIN(off_side, ib_segment_distance(places[k], to[MAX(i, 1) - 1], to[MIN(i + 1, N)]));
    }
    resting += (float)(off_side < IB_MISFIT_NOISE * radius) / N;
  }
  alignment->turn_weight = 1 + NO_PIVOT_WEIGHT * least_move;
  alignment->discount *= powf(RESTING_DISCOUNT, resting);
}

/* Takes over the knots, which may be NULL. Returns whether they fit the map so well that nothing
 * else need be tried. */
static gboolean add_candidate(IbAligner *aligner, GArray *knots, Guess guess, IbAffine map,
                              float discount) {
  if (!knots)
    return FALSE;
  IbPoint from[N + 1], to[N + 1];
  ib_knots_sample(knots, aligner->contours, N + 1, from, to);
  IbAlignment alignment = {.knots = knots,
                           .score = ib_score_new(from, to, N + 1, TRUE),
                           .mirrors = relative_orientation(aligner) == (guess.reversed ? 1 : -1),
                           .discount = discount};
  weigh_rest(aligner, from, to, &alignment);
  g_ptr_array_add(aligner->candidates, g_memdup2(&alignment, sizeof alignment));
  return alignment.score.misfit + ib_score_residual(&alignment.score, map).unturned <
         IB_MISFIT_NOISE;
}

/* The contour's size along an axis, which is never quite 0. */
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
  return (IbAffine){
      .x = ib_scale(map.x, extent(contours[1], map.x) / extent(contours[0], ib_point(1, 0))),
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
  IbAffine rigid = {.x = ib_polar(guess.flips ? -1 : 1, guess.angle),
                    .y = ib_polar(1, guess.angle + IB_PI / 2)},
           map = stretched(aligner, rigid);
  if (add_candidate(aligner, ib_propose_anchors(contours, map, guess.reversed), guess, map,
                    DISCOUNT) ||
      add_candidate(aligner, ib_propose_mapped(contours, map, guess.reversed, FALSE), guess, map,
                    1) ||
      MIN(contours[0]->measure->length, contours[1]->measure->length) < 1)
    return;
  add_candidate(aligner, ib_propose_mapped(contours, rigid, guess.reversed, FALSE), guess, map, 1);
  add_candidate(aligner, ib_propose_mapped(contours, map, guess.reversed, TRUE), guess, map, 1);
  if (guess.angle == 0 && !guess.flips)
    add_candidate(aligner, ib_propose_symmetric(contours, guess.reversed), guess, map, DISCOUNT);
}

/* Tries the two rotations at which the contours' samples agree best, if that is better than
 * upright. An oblong fits equally well either way up, so one would not do. */
static void try_own_turns(IbAligner *aligner, gboolean reversed) {
  IbContour *const *contours = aligner->contours;
  int shifts = contours[0]->line->closed || contours[1]->line->closed ? N : 1;
  IbPoint sums[N];
  float upright = 0;
  for (int shift = 0; shift < shifts; shift++) {
    sums[shift] = ib_correlate(contours[0]->samples, contours[1]->samples, N, shift, reversed);
    upright = MAX(upright, sums[shift].x);
  }
  /* Of peaks that are equal, as a regular polygon's are, the smallest rotations come first. */
  float peaks[N];
  for (int shift = 0; shift < shifts; shift++) {
    float size = ib_norm(sums[shift]);
    gboolean is_peak = size > upright && size >= ib_norm(sums[(shift + 1) % shifts]) &&
                       size >= ib_norm(sums[(shift + shifts - 1) % shifts]);
    peaks[shift] = is_peak ? size + sums[shift].x / 100 : 0;
  }
  for (int turn = 0; turn < 2; turn++) {
    int best = 0;
    for (int shift = 1; shift < shifts; shift++)
      best = peaks[shift] > peaks[best] ? shift : best;
    if (peaks[best] > 0)
      try_guess(aligner, (Guess){FALSE, ib_angle(sums[best]), reversed});
    peaks[best] = 0;
  }
}

IbAligner *ib_aligner_new(IbContour *from, IbContour *to, IbDirection direction,
                          IbSimilarity warp) {
  IbAligner *aligner = g_new(IbAligner, 1);
  *aligner = (IbAligner){{from, to},
                         direction,
                         warp,
                         g_ptr_array_new_with_free_func(free_alignment),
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
  for (Guess guess = {flips, ib_angle_between(ib_point(0, 1), map.y), FALSE};
       guess.reversed <= TRUE; guess.reversed++)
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
