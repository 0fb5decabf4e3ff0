/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/cel-problems.h"

#include "core/model/flow.h"
#include "core/pixels/objects/link.h"

/* The share of a gap's art that may fade without a warning, such as dust on a scan or a stray
 * dab. */
#define NEGLIGIBLE_SHARE 0.02f

/* The ib_flow_cost() above which in-betweens look wrong. Redrawn details always cost a little. */
#define MAX_COST 0.18f

/* A conflict is outlined if it has this share of the area of its object's largest. */
#define NOTICEABLE 0.3f

static void add_conflicts(const IbFlow *flow, GArray *problems) {
  if (!flow || flow->dissolves || ib_flow_cost(flow) <= MAX_COST)
    return;
  const IbFlowConflict *all = (IbFlowConflict *)flow->conflicts->data;
  for (guint i = 0; i < flow->conflicts->len && all[i].share >= NOTICEABLE * all[0].share; i++)
    g_array_append_vals(problems, &(IbProblem){.kind = IB_PROBLEM_JUMPS, .box = all[i].box}, 1);
}

GArray *ib_painted_span_problems(const IbPaintedSpan *span) {
  GArray *problems = g_array_new(FALSE, FALSE, sizeof(IbProblem));
  IbProblem fade = {.kind = IB_PROBLEM_FADES};
  float all = 0, faded = 0;
  for (guint m = 0; m < span->matches->len; m++) {
    const GPtrArray *links = g_array_index(span->matches, IbCelMatch, m).links;
    for (guint i = 0; i < links->len; i++) {
      const IbLink *link = links->pdata[i];
      add_conflicts(link->flow, problems);
      for (const IbLinkEnd *end = link->ends; end < link->ends + 2; end++) {
        all += end->mass;
        if (link->kind == IB_LINK_FADE && end->texture) {
          faded += end->mass;
          fade.box = ib_rect_union(fade.box, end->texture->pixels->rect);
        }
      }
    }
  }
  if (faded > NEGLIGIBLE_SHARE * all)
    g_array_prepend_val(problems, fade);
  return problems;
}
