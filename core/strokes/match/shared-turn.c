/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/shared-turn.h"

#include "core/strokes/match/clusters.h"
#include "core/strokes/match/match-cost.h"

/* Pairs share a rotation if it is at least this many radians, and fits them to within this share of
 * the drawing's radius. */
#define LEAST_SHARED_TURN 0.3f
#define SHARED_FIT 0.15f

/* A freehand redrawing fits less well. Its rotation is accepted if it leaves less than this share
 * of the residual without rotation. */
#define CLEARLY_BETTER 0.5f

/* Any two centres fit some rotation, and so may two objects that pass either side of a third. */
#define LEAST_PAIRS 3

/* The residual, as a share of its radius, that sampling alone can cause in a closed shape. */
#define SAMPLING_RESIDUAL 0.12f

typedef struct {
  float position; /* the mean cost in pixels under the motion */
  float shape;    /* the cost under its rotation alone, as a share of the strokes' radii */
} Residual;

static Residual residual_of(const GPtrArray *pairs, IbSimilarity motion) {
  Residual residual = {0};
  float radii = 0;
  for (guint i = 0; i < pairs->len; i++) {
    const IbStrokeMatch *pair = pairs->pdata[i];
    IbStrokeDescriptor a, b;
    ib_stroke_descriptor_init(&a, pair->strokes[0], pair->strokes[0]->measure);
    ib_stroke_descriptor_init(&b, pair->strokes[1], pair->strokes[1]->measure);
    residual.position += ib_match_cost(&a, motion, &b, G_MAXFLOAT).cost / pairs->len;
    if (!pair->is_round) {
      IbPoint turn = ib_scale(ib_unit(motion.turn), b.radius / a.radius);
      residual.shape +=
          ib_match_cost(&a, ib_similarity_through(turn, a.centre, b.centre), &b, G_MAXFLOAT).cost;
      radii += b.radius;
    }
    ib_stroke_descriptor_clear(&a);
    ib_stroke_descriptor_clear(&b);
  }
  residual.shape /= MAX(radii, 1);
  return residual;
}

/* The rotation that the pairs share, in radians, or 0 if there is none. */
static float turn_of(const GPtrArray *pairs) {
  IbFit centres = {0};
  guint moving = 0;
  for (guint i = 0; i < pairs->len; i++) {
    const IbStrokeMatch *pair = pairs->pdata[i];
    ib_fit_add(&centres, ib_line_centroid(pair->strokes[0]->line),
               ib_line_centroid(pair->strokes[1]->line), 1);
    moving += !pair->is_unchanged;
  }
  IbSimilarity whole = ib_fit_solve(&centres, ib_point(1, 0), 0);
  float angle = ib_angle(whole.turn), scale = ib_norm(whole.turn);
  if (pairs->len < LEAST_PAIRS || fabsf(angle) < LEAST_SHARED_TURN)
    return 0;

  Residual turned = residual_of(pairs, whole);
  Residual upright =
      residual_of(pairs, ib_similarity_through(ib_point(scale, 0), ib_fit_centre(&centres, 0),
                                               ib_fit_centre(&centres, 1)));
  float allowed = SHARED_FIT * ib_fit_radius(&centres) * scale;
  gboolean is_rigid = ib_fit_error(&centres, whole) <= allowed && turned.position < 2 * allowed;

  /* Objects that only pass each other have the positions of a rotation, but not the shapes. */
  if (turned.shape < upright.shape)
    return is_rigid || turned.position < CLEARLY_BETTER * upright.position ? angle : 0;
  gboolean shapes_allow = turned.shape < upright.shape + SAMPLING_RESIDUAL;
  return is_rigid && shapes_allow && moving >= LEAST_PAIRS ? angle : 0;
}

static const IbStroke *first_stroke(gconstpointer pair) {
  return ((const IbStrokeMatch *)pair)->strokes[0];
}

static float record_turn(const GPtrArray *pairs, GHashTable *turns) {
  float angle = turn_of(pairs);
  for (guint i = 0; angle != 0 && i < pairs->len; i++) {
    IbSharedTurn turn = {angle, first_stroke(pairs->pdata[0])};
    g_hash_table_insert(turns, (gpointer)first_stroke(pairs->pdata[i]),
                        g_memdup2(&turn, sizeof turn));
  }
  return angle;
}

static void record_turns_by_cluster(const GPtrArray *pairs, GHashTable *turns) {
  g_autoptr(GPtrArray) clusters = ib_stroke_clusters_of(pairs, first_stroke);
  for (guint i = 0; clusters->len > 1 && i < clusters->len; i++)
    record_turn(clusters->pdata[i], turns);
}

float ib_shared_turns_find(const GArray *matches, GHashTable *turns) {
  g_autoptr(GPtrArray) all = g_ptr_array_new();
  g_autoptr(GPtrArray) moving = g_ptr_array_new();
  for (guint i = 0; i < matches->len; i++) {
    IbStrokeMatch *pair = &g_array_index(matches, IbStrokeMatch, i);
    if (!pair->strokes[0] || !pair->strokes[1])
      continue;
    g_ptr_array_add(all, pair);
    /* A round head that rotates on the spot looks unchanged, but joins its features in a
     * cluster. */
    if (!pair->is_unchanged || pair->is_round)
      g_ptr_array_add(moving, pair);
  }

  float angle = record_turn(all, turns);
  if (angle == 0 && (moving->len == all->len || record_turn(moving, turns) == 0))
    record_turns_by_cluster(moving, turns);
  return angle;
}
