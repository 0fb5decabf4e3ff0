/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

typedef enum {
  IB_PAPER_AUTO,    /* in the keys if each has an opaque background, and otherwise still */
  IB_PAPER_IN_KEYS, /* each key keeps its own */
  IB_PAPER_STILL,   /* the first key's joins the still layers, and the rest is dropped */
} IbPaperMode;

/* Separates each key's bottom cel from its paper, if it has any, so that the drawing can move while
 * the paper stays. Paper that moves with its art is left alone (cards.h). `behind` has the still
 * pictures (IbPicture) under the keys. */
void ib_separate_paper(IbTrackArt *art, const GArray *behind, IbPaperMode mode);
