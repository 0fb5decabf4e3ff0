/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/fill-splits.h"

#include "core/strokes/match/match-cost.h"

/* An extra shape must bring the logs of the two keys' areas nearer by this much, plus its
 * difference in style. */
#define LEAST_GAIN 0.15f

/* Shapes touch if their bounding boxes are within so many pixels. */
#define MARGIN 2

/* A copy of a shape must hide exactly behind it, so it is opaque, and is filled by itself.
 * `compound` has the shapes that have several strokes. */
static gboolean is_solid(const IbStroke *stroke, GHashTable *compound) {
  return stroke && stroke->style.fill.a >= 1 && !g_hash_table_contains(compound, stroke->shape);
}

static float area_of(const IbStroke *stroke) {
  return fabsf((float)ib_line_area(stroke->line)) + 1;
}

/* How much better the pair is explained if its stroke on `side` is joined by the extra one. */
static float gain_of(const IbStrokeMatch *pair, int side, const IbStroke *extra,
                     GHashTable *compound) {
  const IbStroke *sibling = pair->strokes[side], *whole = pair->strokes[!side];
  if (!sibling || sibling == extra || sibling->part != extra->part || !is_solid(whole, compound) ||
      ib_distance(sibling->line->points[0], extra->line->points[0]) >
          (sibling->measure->length + extra->measure->length) / 2 + MARGIN ||
      ib_rect_gap(ib_line_bounds(extra->line, 0), ib_line_bounds(sibling->line, 0)) > MARGIN)
    return 0;
  float before = area_of(sibling) / area_of(whole),
        after = before + area_of(extra) / area_of(whole);
  return fabsf(logf(before)) - fabsf(logf(after)) -
         ib_style_difference(&extra->style, &whole->style);
}

static void find_host(IbStrokeMatch *extra, int side, const GArray *matches, GHashTable *compound) {
  float most = LEAST_GAIN;
  for (guint i = 0; i < matches->len; i++) {
    const IbStrokeMatch *pair = &g_array_index(matches, IbStrokeMatch, i);
    float gain = gain_of(pair, side, extra->strokes[side], compound);
    if (gain > most) {
      most = gain;
      extra->strokes[!side] = pair->strokes[!side];
      extra->is_copy[!side] = TRUE;
      extra->warp = pair->warp;
    }
  }
}

void ib_find_fill_splits(GArray *matches) {
  IbStrokeMatch *all = (IbStrokeMatch *)matches->data;
  g_autoptr(GHashTable) compound = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < 2 * matches->len; i++) {
    const IbStroke *stroke = all[i / 2].strokes[i % 2];
    if (stroke && stroke->shape != stroke)
      g_hash_table_add(compound, (gpointer)stroke->shape);
  }
  for (guint i = 0; i < matches->len; i++) {
    int side = all[i].strokes[0] == NULL;
    if (!all[i].strokes[!side] && !all[i].is_forced && is_solid(all[i].strokes[side], compound))
      find_host(&all[i], side, matches, compound);
  }
}
