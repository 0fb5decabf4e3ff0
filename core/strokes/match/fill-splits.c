/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/fill-splits.h"

#include "core/strokes/match/match-cost.h"
#include "core/strokes/tune.h"

/* An extra shape must bring the two keys' areas nearer by the log of this factor, and by this much
 * more for each unit of difference in style. */
#define LEAST_GAIN TUNE("SG", 0.15f)
#define STYLE_COST TUNE("SS", 1)

/* A copy of a shape must hide exactly behind it. `holed` has the outlines with holes. */
static gboolean is_solid(const IbStroke *stroke, GHashTable *holed) {
  return stroke && stroke->style.fill.a >= 1 && !stroke->outline && !g_hash_table_contains(holed, stroke);
}

static float area_of(const IbStroke *stroke) {
  return fabsf((float)ib_line_area(stroke->line)) + 1;
}

static void find_host(IbStrokeMatch *extra, int side, const GArray *matches, GHashTable *holed) {
  const IbStroke *stroke = extra->strokes[side];
  IbRect bounds = ib_line_bounds(stroke->line, 2);
  float area = area_of(stroke), most = LEAST_GAIN;
  for (guint i = 0; i < matches->len; i++) {
    const IbStrokeMatch *pair = &g_array_index(matches, IbStrokeMatch, i);
    const IbStroke *sibling = pair->strokes[side], *whole = pair->strokes[!side];
    float style = sibling && whole && pair != extra ? STYLE_COST * ib_style_difference(&stroke->style, &whole->style) : 1;
    if (style >= 1 || !is_solid(whole, holed) || ib_rect_is_empty(ib_rect_intersect(bounds, ib_line_bounds(sibling->line, 0))))
      continue;
    float gain = fabsf(logf(area_of(sibling) / area_of(whole))) - fabsf(logf((area_of(sibling) + area) / area_of(whole))) - style;
    if (gain > most) {
      most = gain;
      *extra = (IbStrokeMatch){.warp = pair->warp, .is_copy[0] = side, .is_copy[1] = !side};
      extra->strokes[side] = stroke;
      extra->strokes[!side] = whole;
    }
  }
}

void ib_find_fill_splits(GArray *matches) {
  IbStrokeMatch *all = (IbStrokeMatch *)matches->data;
  g_autoptr(GHashTable) holed = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < 2 * matches->len; i++)
    if (all[i / 2].strokes[i % 2])
      g_hash_table_add(holed, (gpointer)all[i / 2].strokes[i % 2]->outline);
  for (guint i = 0; i < matches->len; i++) {
    int side = all[i].strokes[0] == NULL;
    if (!all[i].strokes[!side] && is_solid(all[i].strokes[side], holed))
      find_host(&all[i], side, matches, holed);
  }
}
