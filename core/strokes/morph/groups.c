/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/groups.h"

#include "core/geom/order.h"
#include "core/strokes/match/clusters.h"
#include "core/strokes/match/descriptor.h"

/* A flip costs as much as a turn of so many radians. */
#define FLIP_COST 2.8f

/* A more elaborate motion must cost less than this share of a simpler one. */
#define CLEAR_WIN 0.9f

/* About so many pairs of points stand for a group, but each stroke has at least the second number.
 */
#define GROUP_SAMPLES 64
#define STROKE_SAMPLES 8

/* Shapes that are one rigid part turn alike to within so many radians. */
#define RIGID 0.2f

typedef struct {
  IbAffine map;
  IbScore score;
  float radius; /* from the first key's centre to its furthest point */
  float cost;
} Candidate;

/* The part of a map that flips, or else the identity. */
static IbAffine flip_of(IbAffine map) {
  return ib_affine_area(map) >= 0 ? ib_affine_identity()
                                  : (IbAffine){.x = ib_unit(map.x), .y = ib_unit(map.y)};
}

/* The angle by which a flip is turned from the nearer of those along the canvas's axes. */
static float tilt_of(IbAffine flip) {
  return atan2f(fabsf(flip.x.y), fabsf(flip.x.x));
}

static Candidate try_map(const GPtrArray *pairs, IbAffine map) {
  guint each = MAX(GROUP_SAMPLES / pairs->len, STROKE_SAMPLES), n = each * pairs->len;
  g_autofree IbPoint *from = g_new(IbPoint, n + 1), *to = g_new(IbPoint, n + 1);
  float discount = 0;
  for (guint i = 0; i < pairs->len; i++) {
    IbAligner *aligner = ((IbPair *)pairs->pdata[i])->aligner;
    const IbAlignment *best = ib_aligner_best(aligner, map);
    discount += best->discount / pairs->len;
    /* The last point of an outline repeats its first, and is overwritten. */
    ib_knots_sample(best->knots, aligner->contours, each + aligner->contours[0]->line->closed,
                    from + (gsize)i * each, to + (gsize)i * each);
  }
  Candidate candidate = {.map = map, .score = ib_score_new(from, to, n, FALSE)};
  for (guint i = 0; i < n; i++)
    candidate.radius = MAX(candidate.radius, ib_distance(from[i], candidate.score.centres[0]));
  candidate.cost = discount * ib_score_cost(&candidate.score, flip_of(map), 1,
                                            ib_affine_area(map) < 0 ? FLIP_COST + tilt_of(map) : 0);
  return candidate;
}

/* The score of the strokes' centres alone, which does not depend on any alignment. */
static IbScore score_centres(const GPtrArray *pairs) {
  g_autofree IbPoint *centres = g_new(IbPoint, 2 * (gsize)pairs->len);
  for (guint i = 0; i < 2 * pairs->len; i++)
    centres[i] =
        ((IbPair *)pairs->pdata[i % pairs->len])->aligner->contours[i / pairs->len]->centre;
  return ib_score_new(centres, centres + pairs->len, pairs->len, FALSE);
}

static IbBox box_of(const GPtrArray *pairs, int side) {
  IbBox box = ib_line_box(((IbPair *)pairs->pdata[0])->aligner->contours[side]->line);
  for (guint i = 1; i < pairs->len; i++)
    box =
        ib_box_union(box, ib_line_box(((IbPair *)pairs->pdata[i])->aligner->contours[side]->line));
  return box;
}

/* The stretch along the canvas's axes that takes the first key's bounding box to the second's. */
static IbAffine box_map(const GPtrArray *pairs) {
  return ib_affine_between_boxes(box_of(pairs, 0), box_of(pairs, 1), ib_point(1, 1));
}

static IbAffine rotation(float angle) {
  return ib_affine_of((IbSimilarity){.turn = ib_polar(1, angle)});
}

/* The cost of the pairs' own shapes under a map, as a share of that with none. Round or symmetric
 * shapes give 1. */
static float shape_cost(const GPtrArray *pairs, IbAffine map) {
  float mapped = 0, upright = 0;
  for (guint i = 0; i < pairs->len; i++) {
    IbAligner *aligner = ((IbPair *)pairs->pdata[i])->aligner;
    mapped += ib_alignment_cost(ib_aligner_best(aligner, map), map);
    upright +=
        ib_alignment_cost(ib_aligner_best(aligner, ib_affine_identity()), ib_affine_identity());
  }
  return mapped / upright;
}

/* Aligning is costly, so a flip is tried only if the strokes' centres allow it. To win, the shapes
 * themselves must be mirrored. */
static void try_flip(const GPtrArray *pairs, IbAffine box, IbAffine map, Candidate *best) {
  IbScore centres = score_centres(pairs);
  if (best->cost < IB_MISFIT_NOISE / 2 ||
      ib_score_residual(&centres, map).unturned >
          ib_score_residual(&centres, box).unturned + IB_MISFIT_NOISE)
    return;
  Candidate flipped = try_map(pairs, map);
  if (flipped.cost < CLEAR_WIN * best->cost && shape_cost(pairs, map) < IB_CLEAR_TURN)
    *best = flipped;
}

/* The flip at any angle and scale that best fits the centres. */
static IbAffine fit_flip(const IbScore *centres) {
  IbAffine flip = {.x = ib_point(-1, 0), .y = ib_point(0, 1)};
  IbPoint turn = ib_polar(sqrtf((centres->to_to + 1) / (centres->xx + centres->yy + 1)),
                          ib_score_residual(centres, flip).turn);
  return ib_affine_then(flip, ib_affine_of((IbSimilarity){.turn = turn}));
}

/* Only a whole drawing flips upside down, since a mouth that does so has just changed. */
static Candidate choose(const GPtrArray *pairs, gboolean is_all) {
  IbScore centres = score_centres(pairs);
  IbAffine box = box_map(pairs);
  IbAffine maps[] = {box, rotation(ib_score_residual(&centres, ib_affine_identity()).turn)};
  Candidate best = try_map(pairs, ib_affine_identity());
  for (gsize i = 0; pairs->len > 1 && i < G_N_ELEMENTS(maps); i++) {
    Candidate other = try_map(pairs, maps[i]);
    best = other.cost < CLEAR_WIN * best.cost ? other : best;
  }
  try_flip(pairs, box, (IbAffine){.x = ib_scale(box.x, -1), .y = box.y}, &best);
  if (pairs->len < IB_FEW_STROKES)
    return best;
  if (is_all)
    try_flip(pairs, box, (IbAffine){.x = box.x, .y = ib_scale(box.y, -1)}, &best);
  /* Some tilt fits almost any layout roughly, and a symmetric one whenever it has turned. */
  IbAffine tilted = fit_flip(&centres);
  gboolean is_mirrored = ib_score_residual(&centres, tilted).turned < IB_MISFIT_NOISE &&
                         ib_score_residual(&centres, ib_affine_identity()).turned > IB_MISFIT_NOISE;
  if (is_mirrored && (is_all || tilted.y.y > 0))
    try_flip(pairs, box, tilted, &best);
  return best;
}

static gboolean has_limb(const GPtrArray *pairs) {
  for (guint i = 0; i < pairs->len; i++)
    if (((IbPair *)pairs->pdata[i])->match.is_limb)
      return TRUE;
  return FALSE;
}

/* Whether the pair takes no part in a group's turn: its shape does not show the turn, and its place
 * is explained about as well if it stays, or only travels with the group. Limbs and holes always
 * take part. */
static gboolean is_bystander(IbPair *pair, const IbScore *group, float angle) {
  IbPoint from = pair->aligner->contours[0]->centre, to = pair->aligner->contours[1]->centre;
  IbSimilarity motion =
      ib_similarity_through(ib_polar(sqrtf(group->to_to / (group->xx + group->yy)), angle),
                            group->centres[0], group->centres[1]);
  IbPoint carried = ib_add(from, ib_sub(group->centres[1], group->centres[0]));
  float turned = ib_distance(ib_similarity_apply(motion, from), to),
        unturned = MIN(ib_distance(from, to), ib_distance(carried, to));
  if (pair->match.is_limb || pair->match.strokes[0]->outline ||
      turned < IB_CLEAR_TURN * unturned + IB_SAME_POSITION)
    return FALSE;
  g_autoptr(GPtrArray) alone = g_ptr_array_new();
  g_ptr_array_add(alone, pair);
  return shape_cost(alone, rotation(angle)) > 1 - IB_MISFIT_NOISE;
}

static void ungroup(IbPair *pair) {
  pair->map = ib_affine_identity();
  pair->frame = ib_similarity_tween_none();
  pair->is_straight = FALSE;
}

/* The pairs that take part in the turn. */
static GPtrArray *list_turning(const GPtrArray *pairs, const IbScore *group, float angle) {
  GPtrArray *turning = g_ptr_array_new();
  for (guint i = 0; i < pairs->len; i++)
    if (!is_bystander(pairs->pdata[i], group, angle))
      g_ptr_array_add(turning, pairs->pdata[i]);
  return turning;
}

/* Gives the pairs the best motion of them all, and returns whether that leaves nothing for smaller
 * groups to explain. A few bystanders are left out of a turn, which is then fitted again. */
static gboolean settle(const GPtrArray *pairs, gboolean is_all) {
  Candidate best = choose(pairs, is_all);
  const IbScore *score = &best.score;
  IbResidual residual = ib_score_residual(score, ib_affine_identity());
  gboolean flips = ib_affine_area(best.map) < 0;
  /* The shapes of a few strokes must show the turn. Those of many need only allow it. */
  float most = 1 + (pairs->len < IB_FEW_STROKES ? -IB_MISFIT_NOISE : IB_MISFIT_NOISE);
  gboolean turns =
      !flips && ib_residual_turns(residual) && shape_cost(pairs, rotation(residual.turn)) < most;
  g_autoptr(GPtrArray) turning = turns ? list_turning(pairs, score, residual.turn) : NULL;
  if (turning && turning->len < pairs->len && 2 * turning->len > pairs->len) {
    for (guint i = 0; i < pairs->len; i++)
      ungroup(pairs->pdata[i]);
    settle(turning, FALSE);
    return FALSE;
  }
  gboolean squashes = !turns && pairs->len >= IB_FEW_STROKES && !has_limb(pairs) &&
                      ib_score_residual(score, box_map(pairs)).unturned < IB_MISFIT_NOISE / 2;
  for (guint i = 0; i < pairs->len; i++) {
    IbPair *pair = pairs->pdata[i];
    pair->map = turns               ? rotation(residual.turn)
                : flips || squashes ? best.map
                                    : ib_affine_identity();
    pair->is_straight = flips || squashes;
    pair->frame =
        turns ? ib_similarity_tween_new(score->centres[0], score->centres[1], residual.turn,
                                        sqrtf(score->to_to / (score->xx + score->yy)), best.radius)
              : ib_similarity_tween_none();
  }
  return flips || squashes ||
         (turns && residual.turned < IB_CLEAR_TURN * IB_CLEAR_TURN * residual.unturned);
}

static const IbStroke *first_stroke(gconstpointer pair) {
  return ((const IbPair *)pair)->match.strokes[0];
}

static int by_rank(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(first_stroke(*(IbPair *const *)a)->rank,
                    first_stroke(*(IbPair *const *)b)->rank);
}

/* The angle by which the line between two strokes' centres has turned, if each of their shapes fits
 * that turn too. Otherwise 0. */
static float shared_turn(IbPair *const pairs[2]) {
  IbPoint between[2];
  for (int side = 0; side < 2; side++)
    between[side] = ib_sub(pairs[1]->aligner->contours[side]->centre,
                           pairs[0]->aligner->contours[side]->centre);
  float angle = ib_angle_between(between[0], between[1]);
  for (int i = 0; i < 2 && fabsf(angle) > RIGID; i++)
    if (ib_score_residual(&ib_aligner_best(pairs[i]->aligner, rotation(angle))->score,
                          rotation(angle))
            .unturned > RIGID)
      return 0;
  return fabsf(angle) > RIGID ? angle : 0;
}

/* The shapes of a limb lie together in the stack. Each alone may look the same either way up, but
 * their places show which way they went. */
static void settle_limbs(GPtrArray *pairs) {
  g_ptr_array_sort(pairs, by_rank);
  IbPair **all = (IbPair **)pairs->pdata;
  for (guint first = 0, end; first + 1 < pairs->len; first = end) {
    float angle = shared_turn(all + first);
    g_autoptr(GPtrArray) limb = g_ptr_array_new();
    g_ptr_array_add(limb, all[first]);
    for (end = first + 1; angle != 0 && end < pairs->len &&
                          fabsf(ib_angle_near(shared_turn(all + end - 1) - angle, 0)) < RIGID;
         end++)
      g_ptr_array_add(limb, all[end]);
    if (limb->len > 1 && limb->len < pairs->len)
      settle(limb, FALSE);
  }
}

/* A symmetric shape on the axis of a flip looks still. It flips too if it lies within what does, as
 * a torso does and a backdrop does not. */
static void flip_stills(const GPtrArray *pairs, const GPtrArray *moving) {
  IbAffine flip = ((IbPair *)moving->pdata[0])->map;
  IbBox from = box_of(moving, 0);
  IbScore centres = score_centres(moving);
  IbAffine map = ib_affine_through(flip, centres.centres[0], centres.centres[1]);
  for (guint i = 0; i < pairs->len; i++) {
    IbPair *pair = pairs->pdata[i];
    const IbContour *contour = pair->aligner->contours[0];
    IbPoint size = ib_box_size(ib_box_union(from, ib_line_box(contour->line)));
    if (!pair->is_straight && ib_distance(size, ib_box_size(from)) < IB_SAME_POSITION &&
        ib_distance(ib_affine_apply(map, contour->centre), contour->centre) < IB_SAME_POSITION &&
        ib_score_residual(&ib_aligner_best(pair->aligner, flip)->score, flip).unturned <
            IB_MISFIT_NOISE) {
      pair->map = flip;
      pair->is_straight = TRUE;
    }
  }
}

IbSimilarityTween ib_find_groups(const GPtrArray *pairs) {
  g_autoptr(GPtrArray) moving = g_ptr_array_new();
  for (guint i = 0; i < pairs->len; i++)
    if (!ib_pair_is_still(pairs->pdata[i]))
      g_ptr_array_add(moving, pairs->pdata[i]);
  if (moving->len == 0)
    return ib_similarity_tween_none();
  gboolean is_settled = settle(moving, moving->len == pairs->len);
  if (ib_affine_area(((IbPair *)moving->pdata[0])->map) < 0)
    flip_stills(pairs, moving);
  IbSimilarityTween whole = ib_similarity_tween_none();
  for (guint i = 0; i < moving->len && whole.angle == 0; i++)
    whole = ((IbPair *)moving->pdata[i])->frame;
  g_autoptr(GPtrArray) things =
      is_settled ? NULL : ib_stroke_clusters_of(moving->pdata, moving->len, first_stroke);
  for (guint i = 0; things && i < things->len; i++)
    if (things->len == 1 || !settle(things->pdata[i], FALSE))
      settle_limbs(things->pdata[i]);
  return whole;
}
