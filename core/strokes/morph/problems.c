/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/morph/problems.h"

#include "core/geom/order.h"
#include "core/strokes/tune.h"

/* A problem is noticed if its box's diagonal is over this share of the drawing's. */
#define NOTICEABLE TUNE("NOTICE", 0.15f)

/* Strokes with no partner are doubted if they are over this share of each key's length. */
#define MOST_UNMATCHED TUNE("UNM", 0.1f)

static float diagonal(IbRect rect) {
  return hypotf(rect.width, rect.height);
}

static int largest_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE(diagonal(((const IbProblem *)b)->box), diagonal(((const IbProblem *)a)->box));
}

void ib_problems_finish(GArray *problems, const GPtrArray *morphs) {
  IbRect whole = {0};
  IbProblem lost = {.kind = IB_PROBLEM_NO_PARTNER};
  float length = 0, unmatched[2] = {0, 0};
  for (guint i = 0; i < morphs->len; i++) {
    const IbMorph *morph = morphs->pdata[i];
    IbRect bounds = ib_line_bounds(ib_morph_stroke(morph)->line, 0);
    whole = ib_rect_union(whole, bounds);
    length += ib_morph_is_paired(morph) ? morph->length : 0;
    if (!ib_morph_is_paired(morph)) {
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
