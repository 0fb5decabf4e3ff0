/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/rigid-groups.h"

#include "core/strokes/match/clusters.h"
#include "core/strokes/morph/arcs.h"

/* Rounds of reweighting, which discounts strokes that move independently, such as limbs. */
#define ROUNDS 6

/* Shares of the drawing's radius: the error at which a stroke has half its weight, and the error
 * below which all parts share one similarity. */
#define OUTLIER 0.05f
#define SHARED_FIT 0.15f

/* Two objects that merely pass each other fit a slight rotation fairly well, so a rotation of fewer
 * radians than this has to fit to within a much smaller share. */
#define LARGE_TURN 0.5f
#define EXACT_FIT 0.02f

/* Pixels added to a size that may be 0. */
#define LEAST_SIZE 0.01f

typedef struct {
  IbSimilarityTween frame;
  float error; /* as a share of the radius */
} GroupFit;

static GQuark part_of(const IbMorph *morph) {
  return ib_morph_stroke(morph)->part;
}

/* Iteratively reweighted least squares, with Cauchy weights. */
static IbSimilarity fit_robustly(const IbFit *fits, guint n, const IbFit *all) {
  IbSimilarity whole = ib_fit_solve(all, ib_point(1, 0), 0);
  float outlier = OUTLIER * ib_fit_radius(all) * ib_norm(whole.turn) + LEAST_SIZE;
  for (int round = 0; round < ROUNDS; round++) {
    IbFit sum = {0};
    for (guint i = 0; i < n; i++) {
      float off = ib_fit_error(&fits[i], whole) / outlier;
      ib_fit_merge(&sum, &fits[i], fits[i].weight / (1 + off * off));
    }
    whole = ib_fit_solve(&sum, whole.turn, 0);
  }
  return whole;
}

/* Whether the strokes' own rotations support `angle`. The positions of two balls that pass each
 * other fit a rotation too, but their shapes show none. */
static gboolean shapes_show_turn(const GPtrArray *pairs, float angle, float error) {
  float error_turned = 0, error_upright = 0;
  gboolean any = FALSE, one_part = TRUE;
  for (guint i = 0; i < pairs->len; i++) {
    const IbMorph *morph = pairs->pdata[i];
    one_part &= part_of(morph) == part_of(pairs->pdata[0]);
    if (!morph->partners.is_round) {
      error_turned += morph->length * fabsf(ib_angle_near(morph->turn - angle, 0));
      error_upright += morph->length * fabsf(ib_angle_near(morph->turn, 0));
      any = TRUE;
    }
  }
  return any ? error_turned < error_upright : one_part && pairs->len >= 3 && error < SHARED_FIT;
}

static GroupFit fit_group(const GPtrArray *pairs) {
  if (pairs->len == 0)
    return (GroupFit){ib_similarity_tween_none(), 0};
  g_autofree IbFit *fits = g_new(IbFit, pairs->len);
  IbFit all = {0};
  for (guint i = 0; i < pairs->len; i++) {
    fits[i] = ib_morph_fit(pairs->pdata[i]);
    ib_fit_merge(&all, &fits[i], fits[i].weight);
  }
  IbSimilarity whole = fit_robustly(fits, pairs->len, &all);
  float scale = ib_norm(whole.turn),
        error = ib_fit_error(&all, whole) / (scale * ib_fit_radius(&all) + LEAST_SIZE);
  float angle = pairs->len == 1 ? ((IbMorph *)pairs->pdata[0])->turn : ib_angle(whole.turn);
  if (!shapes_show_turn(pairs, angle, error))
    return (GroupFit){ib_similarity_tween_none(), G_MAXFLOAT};

  IbPoint centre = ib_fit_centre(&all, 0);
  float radius = 0;
  for (guint i = 0; i < pairs->len; i++) {
    const IbMorph *morph = pairs->pdata[i];
    for (guint p = 0; p < morph->n; p++)
      radius = MAX(radius, ib_distance(morph->points[p].at[0], centre));
  }
  return (GroupFit){
      ib_similarity_tween_new(centre, ib_similarity_apply(whole, centre), angle, scale, radius),
      error};
}

/* Still and unmatched strokes say nothing about the motion, and are left out. */
static GPtrArray *list_moving_pairs(const GPtrArray *morphs) {
  GPtrArray *pairs = g_ptr_array_new();
  for (guint i = 0; i < morphs->len; i++) {
    IbMorph *morph = morphs->pdata[i];
    if (ib_morph_is_paired(morph) && !morph->still)
      g_ptr_array_add(pairs, morph);
  }
  return pairs;
}

static void set_frame(const GPtrArray *morphs, IbSimilarityTween frame) {
  for (guint i = 0; i < morphs->len; i++)
    ib_morph_set_arcs(morphs->pdata[i], frame);
}

static gboolean turns_as_one(GroupFit group) {
  return group.error < (fabsf(group.frame.angle) > LARGE_TURN ? SHARED_FIT : EXACT_FIT);
}

static const IbStroke *stroke_of(gconstpointer morph) {
  return ib_morph_stroke(morph);
}

/* Unless the morphs all rotate as one, each cluster of several pairs gets a frame of its own. */
static void assign_by_cluster(const GPtrArray *morphs, GroupFit whole) {
  set_frame(morphs, whole.frame);
  if (turns_as_one(whole))
    return;
  g_autoptr(GPtrArray) moving = g_ptr_array_new();
  for (guint i = 0; i < morphs->len; i++)
    if (!((IbMorph *)morphs->pdata[i])->still)
      g_ptr_array_add(moving, morphs->pdata[i]);

  g_autoptr(GPtrArray) clusters = ib_stroke_clusters_of(moving, stroke_of);
  for (guint i = 0; clusters->len > 1 && i < clusters->len; i++) {
    const GPtrArray *cluster = clusters->pdata[i];
    g_autoptr(GPtrArray) pairs = list_moving_pairs(cluster);
    if (pairs->len > 1)
      set_frame(cluster, fit_group(pairs).frame);
  }
}

static gpointer part_key(const IbMorph *morph) {
  return GUINT_TO_POINTER(part_of(morph));
}

static gpointer turn_group_key(const IbMorph *morph) {
  return (gpointer)morph->partners.turn_group;
}

/* Maps each key to an array of its morphs. */
static GHashTable *group_by(const GPtrArray *morphs, gpointer (*key_of)(const IbMorph *)) {
  GHashTable *groups = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  for (guint i = 0; i < morphs->len; i++) {
    gpointer key = key_of(morphs->pdata[i]);
    if (!g_hash_table_contains(groups, key))
      g_hash_table_insert(groups, key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(groups, key), morphs->pdata[i]);
  }
  return groups;
}

/* Each part gets a frame of its own, except that the pairs of a `turn_group` share one. */
static void assign_by_part(const GPtrArray *morphs) {
  g_autoptr(GHashTable) parts = group_by(morphs, part_key);
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, parts);
  for (gpointer part; g_hash_table_iter_next(&iter, NULL, &part);) {
    g_autoptr(GPtrArray) pairs = list_moving_pairs(part);
    assign_by_cluster(part, fit_group(pairs));
  }

  g_autoptr(GHashTable) turn_groups = group_by(morphs, turn_group_key);
  g_hash_table_iter_init(&iter, turn_groups);
  for (gpointer key, cluster; g_hash_table_iter_next(&iter, &key, &cluster);) {
    g_autoptr(GPtrArray) pairs = list_moving_pairs(cluster);
    if (key && pairs->len > 1)
      set_frame(cluster, fit_group(pairs).frame);
  }
}

IbSimilarityTween ib_assign_rigid_groups(const GPtrArray *morphs) {
  g_autoptr(GPtrArray) pairs = list_moving_pairs(morphs);
  GroupFit whole = fit_group(pairs);
  if (whole.error < SHARED_FIT)
    assign_by_cluster(morphs, whole);
  else
    assign_by_part(morphs);
  return whole.frame;
}
