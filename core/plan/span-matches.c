/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/span-matches.h"

#include "core/plan/on-demand.h"
#include "core/system/threads.h"

struct IbSpanMatches {
  const GPtrArray *spans;
  const IbGapUse *use;
  const IbSpanMatcher *matcher;
  gpointer data;
  gboolean is_smoothed;
  IbOnDemand *results; /* a match for each span; or if it is smoothed, one array of them all */
};

static gpointer match_one(guint index, gpointer data) {
  const IbSpanMatches *matches = data;
  return matches->matcher->match(index, matches->data);
}

typedef struct {
  IbSpanMatches *matches;
  GPtrArray *all;
} Batch;

static void match_into(guint index, gpointer data) {
  const Batch *batch = data;
  batch->all->pdata[index] = match_one(index, batch->matches);
}

static gpointer match_all(guint index G_GNUC_UNUSED, gpointer data) {
  IbSpanMatches *matches = data;
  GPtrArray *all = g_ptr_array_new_with_free_func(matches->matcher->destroy);
  g_ptr_array_set_size(all, (int)matches->spans->len);
  ib_parallel_for(all->len, match_into, &(Batch){matches, all});
  matches->matcher->smooth(all, matches->data);
  return all;
}

IbSpanMatches *ib_span_matches_new(const IbTrackArt *art, const GPtrArray *spans,
                                   const IbGapUse *use, const IbSpanMatcher *matcher,
                                   gpointer data) {
  IbSpanMatches *matches = g_new(IbSpanMatches, 1);
  *matches = (IbSpanMatches){spans, use, matcher, data, art->settings.spline, NULL};
  matches->results =
      matches->is_smoothed
          ? ib_on_demand_new(1, match_all, (GDestroyNotify)g_ptr_array_unref, matches)
          : ib_on_demand_new(spans->len, match_one, matcher->destroy, matches);
  for (guint i = 0; i < spans->len; i++) {
    const IbSpan *span = spans->pdata[i];
    if (!ib_span_is_one_gap(*span) || use->is_crossed[span->first])
      ib_on_demand_expect(matches->results, matches->is_smoothed ? 0 : i);
  }
  return matches;
}

void ib_span_matches_free(IbSpanMatches *matches) {
  ib_on_demand_free(matches->results);
  g_free(matches);
}

gconstpointer ib_span_matches_get(IbSpanMatches *matches, guint index, GPtrArray *held) {
  GBytes *reference = ib_on_demand_get(matches->results, matches->is_smoothed ? 0 : index);
  g_ptr_array_add(held, reference);
  gconstpointer value = ib_on_demand_value(reference);
  return matches->is_smoothed ? ((const GPtrArray *)value)->pdata[index] : value;
}

void ib_span_matches_prepare(IbSpanMatches *matches) {
  ib_on_demand_make_expected(matches->results);
}

void ib_span_matches_stop_preparing(IbSpanMatches *matches) {
  ib_on_demand_expect_none(matches->results);
}

void ib_span_matches_drop_until(IbSpanMatches *matches, guint frame) {
  for (guint i = 0; !matches->is_smoothed && i < matches->spans->len; i++) {
    const IbSpan *span = matches->spans->pdata[i];
    guint last = 0;
    for (guint gap = span->first; gap < span->last; gap++)
      last = MAX(last, matches->use->last_frame[gap]);
    if (span->first < span->last && last == frame)
      ib_on_demand_drop(matches->results, i);
  }
}

guint ib_span_matches_count_made(IbSpanMatches *matches) {
  return ib_on_demand_count_made(matches->results);
}
