/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/flow/flow.h"

static IbPoint centre_of(const IbTexture *texture) {
  IbRect rect = texture->pixels->rect;
  return ib_point(rect.x + rect.width / 2.0f, rect.y + rect.height / 2.0f);
}

IbFlow *ib_flow_new(const IbTexture *const textures[2], const IbGuide *guides, guint n) {
  IbFit fit = {0};
  for (guint i = 0; i < n; i++)
    ib_fit_add(&fit, guides[i].from, guides[i].to, 1);
  if (n == 0 && textures[1])
    ib_fit_add(&fit, centre_of(textures[0]), centre_of(textures[1]), 1);
  IbFlow *flow = g_new(IbFlow, 1);
  *flow = (IbFlow){ib_affine_of(ib_fit_solve(&fit, ib_point(1, 0), 1)), n > 0};
  return flow;
}
