/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/assignment.h"
#include "core/strokes/match/pairing.h"

/* The offers of one assignment, each with the likeness behind it. */
typedef struct {
  GArray *offers, *likenesses;
} IbMarket;

IbMarket ib_market_open(void);

/* Offers come in order of row. One that gains nothing is dropped. */
void ib_market_offer(IbMarket *market, IbOffer offer, IbLikeness likeness);

/* Gives each stroke that wins an offer its partner, and frees the market. */
void ib_market_close(IbMarket *market, const IbCosts *costs, IbFate *fates);
