/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/cel-problems.h"

#include "core/model/flow.h"
#include "core/pixels/objects/link.h"

/* The share of a gap's art that may fade without a warning, such as dust on a scan or a stray
 * dab. */
#define NEGLIGIBLE_SHARE 0.02f

static void add_defects(const IbFlow *flow, GArray *problems) {
  /* Keys that dissolve along guides are a morph, which is what the guides ask for. */
  if (!flow || (flow->dissolves && flow->pins->len > 0))
    return;
  IbProblemKind kind = flow->dissolves ? IB_PROBLEM_FADES : IB_PROBLEM_JUMPS;
  for (guint i = 0; i < flow->defects->len; i++) {
    IbProblem problem = {.kind = kind, .box = g_array_index(flow->defects, IbRect, i)};
    g_array_append_val(problems, problem);
  }
}

GArray *ib_painted_span_problems(const IbPaintedSpan *span) {
  GArray *problems = g_array_new(FALSE, FALSE, sizeof(IbProblem));
  IbProblem fade = {.kind = IB_PROBLEM_FADES};
  float all = 0, faded = 0;
  for (guint m = 0; m < span->matches->len; m++) {
    const GPtrArray *links = g_array_index(span->matches, IbCelMatch, m).links;
    for (guint i = 0; i < links->len; i++) {
      const IbLink *link = links->pdata[i];
      add_defects(link->flow, problems);
      for (const IbLinkEnd *end = link->ends; end < link->ends + 2; end++) {
        all += link->rank == IB_GROUND_RANK ? 0 : end->mass;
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
