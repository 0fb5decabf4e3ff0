/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/assignment.h"

IbMarket ib_market_open(void) {
  return (IbMarket){g_array_new(FALSE, FALSE, sizeof(IbOffer)),
                    g_array_new(FALSE, FALSE, sizeof(IbLikeness))};
}

void ib_market_offer(IbMarket *market, IbOffer offer, IbLikeness likeness) {
  if (offer.gain > 0) {
    g_array_append_val(market->offers, offer);
    g_array_append_val(market->likenesses, likeness);
  }
}

void ib_market_close(IbMarket *market, const IbCosts *costs, IbFate *fates) {
  const IbOffer *offers = (IbOffer *)market->offers->data;
  g_autofree int *won = ib_assign(costs->from->n, costs->to->n, offers, market->offers->len);
  for (guint i = 0; i < costs->from->n; i++)
    if (won[i] >= 0) {
      fates[i].partner = (int)offers[won[i]].column;
      fates[i].likeness = g_array_index(market->likenesses, IbLikeness, won[i]);
    }
  g_array_unref(market->offers);
  g_array_unref(market->likenesses);
}
