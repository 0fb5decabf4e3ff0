/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/cel-problems.h"

#include "core/model/flow.h"
#include "core/pixels/objects/link.h"

/* The share of a gap's art that may fade without a warning, such as dust on a scan or a stray
 * dab. */
#define NEGLIGIBLE_SHARE 0.02f

/* The ib_flow_cost() above which in-betweens look wrong. Redrawn details always cost a little. */
#define MAX_COST 0.18f

/* Two drawings with less agreement than this have little in common, wherever they meet. */
#define MIN_AGREEMENT 0.5f

/* A conflict is outlined if it has this share of the area of its object's largest. */
#define NOTICEABLE 0.3f

static gboolean looks_wrong(const IbFlow *flow) {
  /* Keys that dissolve along guides are a morph, which is what the guides ask for. */
  if (flow->dissolves)
    return flow->pins->len == 0 && ib_flow_cost(flow) > MAX_COST;
  return ib_flow_cost(flow) > MAX_COST || flow->agreement < MIN_AGREEMENT;
}

static void add_conflicts(const IbLink *link, GArray *problems) {
  const IbFlow *flow = link->flow;
  if (!flow || !looks_wrong(flow))
    return;
  IbProblemKind kind = flow->dissolves ? IB_PROBLEM_FADES : IB_PROBLEM_JUMPS;
  if (flow->conflicts->len == 0) {
    IbRect box =
        ib_rect_union(link->ends[0].texture->pixels->rect, link->ends[1].texture->pixels->rect);
    g_array_append_vals(problems, &(IbProblem){.kind = kind, .box = box}, 1);
  }
  const IbFlowConflict *all = (IbFlowConflict *)flow->conflicts->data;
  for (guint i = 0; i < flow->conflicts->len && all[i].share >= NOTICEABLE * all[0].share; i++)
    g_array_append_vals(problems, &(IbProblem){.kind = kind, .box = all[i].box}, 1);
}

GArray *ib_painted_span_problems(const IbPaintedSpan *span) {
  GArray *problems = g_array_new(FALSE, FALSE, sizeof(IbProblem));
  IbProblem fade = {.kind = IB_PROBLEM_FADES};
  float all = 0, faded = 0;
  for (guint m = 0; m < span->matches->len; m++) {
    const GPtrArray *links = g_array_index(span->matches, IbCelMatch, m).links;
    for (guint i = 0; i < links->len; i++) {
      const IbLink *link = links->pdata[i];
      add_conflicts(link, problems);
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
