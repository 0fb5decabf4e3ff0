/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

typedef enum {
  IB_PAPER_AUTO,    /* in the keys if each has a ground of its own, and else still */
  IB_PAPER_IN_KEYS, /* each key keeps its own */
  IB_PAPER_STILL,   /* the first joins the still layers, and the others go */
} IbPaperPlace;

/* Lifts each key's bottom cel off its paper, if it is on any. */
void ib_separate_paper(IbTrackArt *art, IbPaperPlace where);
