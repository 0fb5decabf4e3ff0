/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/problems.h"

#include "core/geom/order.h"
#include "core/strokes/match/descriptor.h"

/* A problem is noticed if its box's diagonal is over this share of the drawing's. */
#define NOTICEABLE 0.15f

/* Strokes with no partner are doubted if they are over this share of each key's length. */
#define MOST_UNMATCHED 0.1f

/* A stroke has come apart if so many of its samples are twice their reach from all others. */
#define APART_SAMPLES 3

void ib_problems_add(GArray *problems, IbProblemKind kind, const IbStroke *const strokes[2]) {
  IbProblem problem = {.kind = kind,
                       .box = ib_rect_union(ib_line_bounds(strokes[0]->line, 0),
                                            ib_line_bounds(strokes[1]->line, 0))};
  g_array_append_val(problems, problem);
}

static gboolean touches_another(const IbLineIndex *index, guint own, IbPoint point) {
  guint near[IB_MOST_NEAR_LINES], count = ib_line_index_near(index, point, near);
  return count > 1 || (count == 1 && near[0] != own);
}

static void find_partings(GArray *problems, const GPtrArray *morphs, const GPtrArray *halfway,
                          float reach) {
  g_autoptr(IbLineIndex) first = ib_morphs_index(morphs, 0, reach),
                         second = ib_morphs_index(morphs, 1, reach);
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)ib_line_free);
  for (guint i = 0; i < morphs->len; i++) {
    const GArray *points = ((IbMorphSample *)halfway->pdata[i])->points;
    g_ptr_array_add(lines, ib_line_new((IbPoint *)points->data, points->len, FALSE));
  }
  g_autoptr(IbLineIndex) between =
      ib_line_index_new((const IbLine **)lines->pdata, lines->len, 2 * reach);
  for (guint i = 0; i < morphs->len; i++) {
    const IbMorph *morph = morphs->pdata[i];
    int parted = 0;
    for (int k = 0; k < IB_SAMPLES && ib_morph_is_paired(morph); k++) {
      double along = (k + 0.5) / IB_SAMPLES;
      IbMorphPoint point = ib_morph_point(morph, along);
      parted += !touches_another(between, i, ib_morph_sample_point(halfway->pdata[i], along)) &&
                touches_another(first, i, point.at[0]) && touches_another(second, i, point.at[1]);
    }
    if (parted >= APART_SAMPLES)
      ib_problems_add(problems, IB_PROBLEM_APART, morph->partners.strokes);
  }
}

static float diagonal(IbRect rect) {
  return hypotf(rect.width, rect.height);
}

static int largest_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(diagonal(((const IbProblem *)b)->box), diagonal(((const IbProblem *)a)->box));
}

void ib_problems_finish(GArray *problems, const GPtrArray *morphs, const GPtrArray *halfway,
                        float reach) {
  find_partings(problems, morphs, halfway, reach);
  IbRect whole = {0};
  IbProblem lost = {.kind = IB_PROBLEM_NO_PARTNER};
  float length = 0, unmatched[2] = {0, 0};
  for (guint i = 0; i < morphs->len; i++) {
    const IbMorph *morph = morphs->pdata[i];
    IbRect bounds = ib_line_bounds(ib_morph_stroke(morph)->line, 0);
    whole = ib_rect_union(whole, bounds);
    length += ib_morph_is_paired(morph) ? morph->length : 0;
    if (!ib_morph_is_paired(morph) && !morph->partners.is_forced) {
      unmatched[morph->partners.strokes[0] == NULL] += morph->length;
      lost.box = ib_rect_union(lost.box, bounds);
    }
  }
  float least = MIN(unmatched[0], unmatched[1]);
  if (least > MOST_UNMATCHED * (length + least))
    g_array_append_val(problems, lost);

  g_array_sort(problems, largest_first);
  IbProblem *all = (IbProblem *)problems->data;
  guint kept = 0;
  for (guint i = 0; i < problems->len && diagonal(all[i].box) > NOTICEABLE * diagonal(whole); i++) {
    guint k = 0;
    while (k < kept && ib_rect_is_empty(ib_rect_intersect(all[k].box, all[i].box)))
      k++;
    if (k < kept)
      all[k].box = ib_rect_union(all[k].box, all[i].box);
    else
      all[kept++] = all[i];
  }
  g_array_set_size(problems, kept);
}
