/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/rematch.h"

#include "core/strokes/match/clusters.h"
#include "core/strokes/match/pairing.h"

/* A smaller cluster could fit by chance, and is left to shape-match.c. */
#define LEAST_STROKES 3

/* The most clusters that are tried, since each takes a search of all available strokes. */
#define MOST_TRIES 12

/* A cluster is matched again if its mean residual is over the first. A match is good if its
 * residual is under the second. */
#define REMATCH_RESIDUAL 0.05f
#define GOOD_RESIDUAL 0.2f

/* The cost of stroke `i`'s pair as a share of its partner's length, up to 1; 1 if unmatched. */
static float residual(const IbCosts *costs, const IbMatch *matches, guint i) {
  if (matches[i].partner < 0)
    return 1;
  const IbStrokeDescriptor *a = costs->from->descriptors[i],
                           *b = costs->to->descriptors[matches[i].partner];
  return MIN((matches[i].match_cost.cost + ib_costs_style(costs, a, b)) / (b->length + 1), 1);
}

static float mean_residual(const IbCosts *costs, const IbMatch *matches, const GArray *cluster) {
  float sum = 0;
  for (guint k = 0; k < cluster->len; k++)
    sum += residual(costs, matches, g_array_index(cluster, guint, k));
  return sum / cluster->len;
}

/* The indices of the second set's strokes that have no good match outside this cluster. */
static GArray *list_available(const IbCosts *costs, const IbMatch *matches, const GArray *cluster) {
  g_autofree gboolean *claimed = g_new0(gboolean, costs->to->n);
  for (guint i = 0, k = 0; i < costs->from->n; i++)
    if (k < cluster->len && g_array_index(cluster, guint, k) == i)
      k++;
    else if (residual(costs, matches, i) < GOOD_RESIDUAL)
      claimed[matches[i].partner] = TRUE;
  GArray *available = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint j = 0; j < costs->to->n; j++)
    if (!claimed[j])
      g_array_append_val(available, j);
  return available;
}

static GPtrArray *pick(const IbStrokeSet *set, const GArray *indices) {
  GPtrArray *descriptors = g_ptr_array_new();
  for (guint i = 0; i < indices->len; i++)
    g_ptr_array_add(descriptors, set->descriptors[g_array_index(indices, guint, i)]);
  return descriptors;
}

/* Returns a copy of `matches` in which the cluster had first choice of the available strokes. */
static IbMatch *pair_cluster(const IbCosts *costs, const IbMatch *matches, const GArray *cluster,
                             const GArray *available) {
  g_autoptr(GPtrArray) own = pick(costs->from, cluster);
  g_autoptr(GPtrArray) others = pick(costs->to, available);
  g_autoptr(IbStrokeSet) from = ib_stroke_set_new(own);
  g_autoptr(IbStrokeSet) to = ib_stroke_set_new(others);
  IbCosts within = ib_costs_new(from, to);
  within.spacing = MIN(within.spacing, 2 * from->radius / sqrtf(from->n));
  g_autofree IbMatch *found = ib_pair_sets(&within, NULL);

  g_autofree gboolean *taken = g_new0(gboolean, costs->to->n);
  for (guint k = 0; k < cluster->len; k++)
    if (found[k].partner >= 0) {
      found[k].partner = (int)g_array_index(available, guint, found[k].partner);
      taken[found[k].partner] = TRUE;
    }
  IbMatch *changed = g_memdup2(matches, costs->from->n * sizeof(IbMatch));
  for (guint i = 0; i < costs->from->n; i++)
    if (changed[i].partner >= 0 && taken[changed[i].partner])
      changed[i].partner = -1;
  for (guint k = 0; k < cluster->len; k++)
    changed[g_array_index(cluster, guint, k)] = found[k];
  return changed;
}

static void try_cluster(const IbCosts *costs, IbMatch *matches, const GArray *cluster) {
  g_autoptr(GArray) available = list_available(costs, matches, cluster);
  if (available->len < LEAST_STROKES)
    return;
  g_autofree IbMatch *changed = pair_cluster(costs, matches, cluster, available);
  if (mean_residual(costs, changed, cluster) <
      MIN(GOOD_RESIDUAL, mean_residual(costs, matches, cluster) / 2))
    for (guint i = 0; i < costs->from->n; i++)
      matches[i] = changed[i];
}

static int largest_first(gconstpointer a, gconstpointer b) {
  return (int)(*(GArray *const *)b)->len - (int)(*(GArray *const *)a)->len;
}

void ib_rematch_by_cluster(const IbCosts *costs, IbMatch *matches) {
  g_autoptr(GPtrArray) strokes = g_ptr_array_new();
  for (guint i = 0; i < costs->from->n; i++)
    g_ptr_array_add(strokes, (gpointer)costs->from->descriptors[i]->stroke);
  g_autoptr(GPtrArray) clusters = ib_stroke_clusters_find(strokes);
  g_ptr_array_sort(clusters, largest_first);

  for (guint i = 0, tries = 0; clusters->len > 1 && i < clusters->len && tries < MOST_TRIES; i++) {
    const GArray *cluster = clusters->pdata[i];
    if (cluster->len >= LEAST_STROKES &&
        mean_residual(costs, matches, cluster) > REMATCH_RESIDUAL) {
      try_cluster(costs, matches, cluster);
      tries++;
    }
  }
}
