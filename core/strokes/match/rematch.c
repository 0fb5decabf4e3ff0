/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/rematch.h"

#include "core/strokes/match/clusters.h"
#include "core/strokes/match/pairing.h"

/* Fewer strokes are found as twins, and could fit by chance. */
#define LEAST_STROKES 3

/* Things tried, since each costs a search of all that is spare. */
#define MOST_TRIES 12

/* Misfits: under the first, a pair is settled; a new pairing must leave less than the second. */
#define SETTLED 0.05f
#define CONVINCING 0.2f

/* What a stroke's pairing costs, as a share of its length, up to 1. */
static float misfit(const IbCosts *costs, const IbMatch *fates, guint i) {
  if (fates[i].partner < 0)
    return 1;
  const IbStrokeDescriptor *a = costs->from->sketches[i],
                           *b = costs->to->sketches[fates[i].partner];
  return MIN((fates[i].likeness.cost + ib_costs_style(costs, a, b)) / (b->length + 1), 1);
}

static float mean_misfit(const IbCosts *costs, const IbMatch *fates, const GArray *thing) {
  float sum = 0;
  for (guint k = 0; k < thing->len; k++)
    sum += misfit(costs, fates, g_array_index(thing, guint, k));
  return sum / thing->len;
}

/* The numbers of the second crowd's strokes that no other thing has a good claim to. */
static GArray *list_spare(const IbCosts *costs, const IbMatch *fates, const GArray *thing) {
  g_autofree gboolean *claimed = g_new0(gboolean, costs->to->n);
  for (guint i = 0, k = 0; i < costs->from->n; i++)
    if (k < thing->len && g_array_index(thing, guint, k) == i)
      k++;
    else if (misfit(costs, fates, i) < CONVINCING)
      claimed[fates[i].partner] = TRUE;
  GArray *spare = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint j = 0; j < costs->to->n; j++)
    if (!claimed[j])
      g_array_append_val(spare, j);
  return spare;
}

static GPtrArray *pick(const IbStrokeSet *crowd, const GArray *numbers) {
  GPtrArray *sketches = g_ptr_array_new();
  for (guint i = 0; i < numbers->len; i++)
    g_ptr_array_add(sketches, crowd->sketches[g_array_index(numbers, guint, i)]);
  return sketches;
}

/* The fates as they would be if the thing had first choice of the spare strokes. */
static IbMatch *pair_alone(const IbCosts *costs, const IbMatch *fates, const GArray *thing,
                           const GArray *spare) {
  g_autoptr(GPtrArray) own = pick(costs->from, thing);
  g_autoptr(GPtrArray) others = pick(costs->to, spare);
  g_autoptr(IbStrokeSet) from = ib_stroke_set_new(own);
  g_autoptr(IbStrokeSet) to = ib_stroke_set_new(others);
  IbCosts within = ib_costs_new(from, to, costs->turn);
  within.spacing = MIN(within.spacing, 2 * from->radius / sqrtf(from->n));
  g_autofree IbMatch *found = ib_pair(&within, NULL);

  g_autofree gboolean *won = g_new0(gboolean, costs->to->n);
  for (guint k = 0; k < thing->len; k++)
    if (found[k].partner >= 0) {
      found[k].partner = (int)g_array_index(spare, guint, found[k].partner);
      won[found[k].partner] = TRUE;
    }
  IbMatch *changed = g_memdup2(fates, costs->from->n * sizeof(IbMatch));
  for (guint i = 0; i < costs->from->n; i++)
    if (changed[i].partner >= 0 && won[changed[i].partner])
      changed[i].partner = -1;
  for (guint k = 0; k < thing->len; k++)
    changed[g_array_index(thing, guint, k)] = found[k];
  return changed;
}

static void try_thing(const IbCosts *costs, IbMatch *fates, const GArray *thing) {
  g_autoptr(GArray) spare = list_spare(costs, fates, thing);
  if (spare->len < LEAST_STROKES)
    return;
  g_autofree IbMatch *changed = pair_alone(costs, fates, thing, spare);
  if (mean_misfit(costs, changed, thing) < MIN(CONVINCING, mean_misfit(costs, fates, thing) / 2))
    for (guint i = 0; i < costs->from->n; i++)
      fates[i] = changed[i];
}

static int largest_first(gconstpointer a, gconstpointer b) {
  return (int)(*(GArray *const *)b)->len - (int)(*(GArray *const *)a)->len;
}

void ib_rematch_by_cluster(const IbCosts *costs, IbMatch *fates) {
  g_autoptr(GPtrArray) strokes = g_ptr_array_new();
  for (guint i = 0; i < costs->from->n; i++)
    g_ptr_array_add(strokes, (gpointer)costs->from->sketches[i]->stroke);
  g_autoptr(GPtrArray) things = ib_stroke_clusters_find(strokes);
  g_ptr_array_sort(things, largest_first);

  for (guint i = 0, tries = 0; things->len > 1 && i < things->len && tries < MOST_TRIES; i++) {
    const GArray *thing = things->pdata[i];
    if (thing->len >= LEAST_STROKES && mean_misfit(costs, fates, thing) > SETTLED) {
      try_thing(costs, fates, thing);
      tries++;
    }
  }
}
