/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/rigid-groups.h"

#include "core/strokes/match/clusters.h"
#include "core/strokes/morph/arcs.h"

/* Rounds of discounting the strokes that go their own way, such as limbs. */
#define ROUNDS 6

/* Shares of the drawing's radius: how far off a stroke is half discounted, and how well one
 * similarity must fit for all parts to share it. */
#define OUTLIER 0.05f
#define SHARED_FIT 0.15f

/* Two things that merely pass each other fit a slight turn fairly well, so a turn of fewer radians
 * has to fit to within a much smaller share. */
#define REAL_TURN 0.5f
#define EXACT_FIT 0.02f

/* Pixels added to a size that may be 0. */
#define LEAST_SIZE 0.01f

typedef struct {
  IbSimilarityTween swing;
  float error; /* as a share of the radius */
} Body;

static GQuark part_of(const IbMorph *morph) {
  return ib_morph_stroke(morph)->part;
}

static IbSimilarity fit_majority(const IbFit *fits, guint n, const IbFit *all) {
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

/* Two balls that pass each other fit a turn as well as anything, but their shapes show none. */
static gboolean shapes_show_turn(const GPtrArray *movers, float angle, float error) {
  float doubt_turned = 0, doubt_upright = 0;
  gboolean any = FALSE, one_part = TRUE;
  for (guint i = 0; i < movers->len; i++) {
    const IbMorph *morph = movers->pdata[i];
    one_part &= part_of(morph) == part_of(movers->pdata[0]);
    if (!morph->partners.is_round) {
      doubt_turned += morph->length * fabsf(ib_angle_near(morph->turn - angle, 0));
      doubt_upright += morph->length * fabsf(ib_angle_near(morph->turn, 0));
      any = TRUE;
    }
  }
  return any ? doubt_turned < doubt_upright : one_part && movers->len >= 3 && error < SHARED_FIT;
}

static Body fit_body(const GPtrArray *movers) {
  if (movers->len == 0)
    return (Body){ib_similarity_tween_none(), 0};
  g_autofree IbFit *fits = g_new(IbFit, movers->len);
  IbFit all = {0};
  for (guint i = 0; i < movers->len; i++) {
    fits[i] = ib_morph_fit(movers->pdata[i]);
    ib_fit_merge(&all, &fits[i], fits[i].weight);
  }
  IbSimilarity whole = fit_majority(fits, movers->len, &all);
  float scale = ib_norm(whole.turn),
        error = ib_fit_error(&all, whole) / (scale * ib_fit_radius(&all) + LEAST_SIZE);
  float angle = movers->len == 1 ? ((IbMorph *)movers->pdata[0])->turn : ib_angle(whole.turn);
  if (!shapes_show_turn(movers, angle, error))
    return (Body){ib_similarity_tween_none(), G_MAXFLOAT};

  IbPoint centre = ib_fit_centre(&all, 0);
  float radius = 0;
  for (guint i = 0; i < movers->len; i++) {
    const IbMorph *morph = movers->pdata[i];
    for (guint p = 0; p < morph->n; p++)
      radius = MAX(radius, ib_distance(morph->points[p].at[0], centre));
  }
  return (Body){
      ib_similarity_tween_new(centre, ib_similarity_apply(whole, centre), angle, scale, radius),
      error};
}

/* Those that say how the drawing moves. Scenery that stays put does not. */
static GPtrArray *list_movers(const GPtrArray *morphs) {
  GPtrArray *movers = g_ptr_array_new();
  for (guint i = 0; i < morphs->len; i++) {
    IbMorph *morph = morphs->pdata[i];
    if (ib_morph_is_paired(morph) && !morph->still)
      g_ptr_array_add(movers, morph);
  }
  return movers;
}

static void set_frame(const GPtrArray *morphs, IbSimilarityTween frame) {
  for (guint i = 0; i < morphs->len; i++)
    ib_morph_set_arcs(morphs->pdata[i], frame);
}

static gboolean turns_as_one(Body body) {
  return body.error < (fabsf(body.swing.angle) > REAL_TURN ? SHARED_FIT : EXACT_FIT);
}

static const IbStroke *stroke_of(gconstpointer morph) {
  return ib_morph_stroke(morph);
}

/* Unless they all turn as one, each thing of several strokes has a frame of its own. */
static void assign_by_thing(const GPtrArray *morphs, Body whole) {
  set_frame(morphs, whole.swing);
  if (turns_as_one(whole))
    return;
  g_autoptr(GPtrArray) moving = g_ptr_array_new();
  for (guint i = 0; i < morphs->len; i++)
    if (!((IbMorph *)morphs->pdata[i])->still)
      g_ptr_array_add(moving, morphs->pdata[i]);

  g_autoptr(GPtrArray) things = ib_stroke_clusters_of(moving, stroke_of);
  for (guint i = 0; things->len > 1 && i < things->len; i++) {
    const GPtrArray *thing = things->pdata[i];
    g_autoptr(GPtrArray) movers = list_movers(thing);
    if (movers->len > 1)
      set_frame(thing, fit_body(movers).swing);
  }
}

static gpointer part_key(const IbMorph *morph) {
  return GUINT_TO_POINTER(part_of(morph));
}

static gpointer leader_key(const IbMorph *morph) {
  return (gpointer)morph->partners.leader;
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

/* Each part has a frame of its own, but for single strokes that are known to turn as one. */
static void assign_by_part(const GPtrArray *morphs) {
  g_autoptr(GHashTable) parts = group_by(morphs, part_key);
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, parts);
  for (gpointer part; g_hash_table_iter_next(&iter, NULL, &part);) {
    g_autoptr(GPtrArray) movers = list_movers(part);
    assign_by_thing(part, fit_body(movers));
  }

  g_autoptr(GHashTable) followers = group_by(morphs, leader_key);
  g_hash_table_iter_init(&iter, followers);
  for (gpointer leader, thing; g_hash_table_iter_next(&iter, &leader, &thing);) {
    g_autoptr(GPtrArray) movers = list_movers(thing);
    if (leader && movers->len > 1)
      set_frame(thing, fit_body(movers).swing);
  }
}

IbSimilarityTween ib_assign_rigid_groups(const GPtrArray *morphs) {
  g_autoptr(GPtrArray) movers = list_movers(morphs);
  Body whole = fit_body(movers);
  if (whole.error < SHARED_FIT)
    assign_by_thing(morphs, whole);
  else
    assign_by_part(morphs);
  return whole.swing;
}
