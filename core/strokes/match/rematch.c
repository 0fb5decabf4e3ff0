/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/rematch.h"

#include "core/strokes/match/clusters.h"
#include "core/strokes/match/pairing.h"

/* The most clusters that are tried, since each takes a search of all available strokes. */
#define MOST_TRIES 12

/* A pair is good if its residual is under the first, and a copy if it is under the second. */
#define GOOD_RESIDUAL 0.2f
#define COPY_RESIDUAL 0.05f

/* The cost of stroke `i`'s pair as a share of its partner's length, up to 1; 1 if unmatched. */
static float residual(const IbCosts *costs, const IbMatch *matches, guint i) {
  if (matches[i].partner < 0)
    return 1;
  const IbStrokeDescriptor *a = costs->from->descriptors[i],
                           *b = costs->to->descriptors[matches[i].partner];
  return MIN(ib_costs_pair(costs, a, b, matches[i].match_cost.cost) / (b->length + 1), 1);
}

/* The strokes of the second set that have no match outside the cluster, or if `steals` no good one.
 */
static GPtrArray *list_available(const IbCosts *costs, const IbMatch *matches,
                                 const GPtrArray *cluster, gboolean steals) {
  g_autofree gboolean *claimed = g_new0(gboolean, costs->to->n);
  for (guint i = 0, k = 0; i < costs->from->n; i++)
    if (k < cluster->len && cluster->pdata[k] == costs->from->descriptors[i])
      k++;
    else if (steals ? residual(costs, matches, i) < GOOD_RESIDUAL : matches[i].partner >= 0)
      claimed[matches[i].partner] = TRUE;
  GPtrArray *available = g_ptr_array_new();
  for (guint j = 0; j < costs->to->n; j++)
    if (!claimed[j])
      g_ptr_array_add(available, costs->to->descriptors[j]);
  return available;
}

static float mean_residual(const IbCosts *costs, const IbMatch *matches, const GPtrArray *strokes) {
  float sum = 0;
  for (guint k = 0; k < strokes->len; k++)
    sum += residual(costs, matches, ((IbStrokeDescriptor *)strokes->pdata[k])->index);
  return sum / MAX(strokes->len, 1);
}

/* If it `steals`, and the new pairs are much better on the whole, this takes them all. Otherwise a
 * stroke that has no partner takes a copy of itself. Returns whether any pair was taken. */
static gboolean rematch(const IbCosts *costs, IbMatch *matches, const GPtrArray *strokes,
                        gboolean steals) {
  g_autoptr(GPtrArray) available = list_available(costs, matches, strokes, steals);
  if (strokes->len == 0 || available->len == 0)
    return FALSE;
  float before = mean_residual(costs, matches, strokes);
  g_autoptr(IbStrokeSet) from = ib_stroke_set_new(strokes), to = ib_stroke_set_new(available);
  IbCosts within = {from, to, MIN(costs->spacing, 2 * from->radius / sqrtf(from->n))};
  g_autofree IbMatch *found = ib_pair_sets(&within, NULL);
  gboolean wins = steals && mean_residual(&within, found, strokes) < MIN(GOOD_RESIDUAL, before / 2),
           any = FALSE;
  ib_stroke_set_number(costs->from);
  ib_stroke_set_number(costs->to);
  for (guint k = 0; k < from->n; k++) {
    IbMatch *match = &matches[from->descriptors[k]->index];
    if (!wins && (match->partner >= 0 || residual(&within, found, k) > COPY_RESIDUAL))
      continue;
    int partner = found[k].partner < 0 ? -1 : (int)to->descriptors[found[k].partner]->index;
    for (guint i = 0; i < costs->from->n; i++)
      matches[i].partner = matches[i].partner == partner ? -1 : matches[i].partner;
    *match = (IbMatch){partner, found[k].match_cost, found[k].is_attached,
                       wins ? found[k].warp : match->warp};
    any = TRUE;
  }
  return any;
}

/* Whether one of the strokes is an upright copy of `a`, within a spacing of where that is. */
static gboolean has_copy_nearby(const IbCosts *costs, const IbStrokeDescriptor *a,
                                const GPtrArray *strokes) {
  for (guint k = 0; k < strokes->len; k++) {
    const IbStrokeDescriptor *b = strokes->pdata[k];
    IbSimilarity shift = ib_similarity_through(ib_point(1, 0), a->centre, b->centre);
    float limit = COPY_RESIDUAL * b->length;
    if (ib_norm(shift.shift) < costs->spacing &&
        ib_costs_pair(costs, a, b, ib_match_cost(a, shift, b, limit).cost) < limit)
      return TRUE;
  }
  return FALSE;
}

/* Short dashes all look alike, so they are left out unless the strokes are few, or they have only
 * failed to move with their neighbours. */
static gboolean rematch_unmatched(const IbCosts *costs, IbMatch *matches) {
  g_autoptr(GPtrArray) rest = g_ptr_array_new();
  g_autoptr(GPtrArray) available = list_available(costs, matches, rest, FALSE);
  for (guint i = 0; i < costs->from->n; i++) {
    IbStrokeDescriptor *a = costs->from->descriptors[i];
    if (matches[i].partner < 0 &&
        (a->length > costs->spacing || costs->from->n <= IB_FEW_STROKES + 1 ||
         has_copy_nearby(costs, a, available)))
      g_ptr_array_add(rest, a);
  }
  return rematch(costs, matches, rest, FALSE);
}

static int largest_first(gconstpointer a, gconstpointer b) {
  return (int)(*(GPtrArray *const *)b)->len - (int)(*(GPtrArray *const *)a)->len;
}

static const IbStroke *stroke_of(gconstpointer descriptor) {
  return ((const IbStrokeDescriptor *)descriptor)->stroke;
}

void ib_rematch_by_cluster(const IbCosts *costs, IbMatch *matches) {
  g_autoptr(GPtrArray) clusters =
      ib_stroke_clusters_of((gpointer *)costs->from->descriptors, costs->from->n, stroke_of);
  g_ptr_array_sort(clusters, largest_first);
  guint tries = 0;
  for (guint i = 0; clusters->len > 1 && i < clusters->len && tries < MOST_TRIES; i++) {
    const GPtrArray *cluster = clusters->pdata[i];
    if (cluster->len >= IB_FEW_STROKES && mean_residual(costs, matches, cluster) > COPY_RESIDUAL) {
      rematch(costs, matches, cluster, TRUE);
      tries++;
    }
  }
  for (tries = 0; tries < MOST_TRIES && rematch_unmatched(costs, matches);)
    tries++;
}
