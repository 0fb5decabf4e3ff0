/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

typedef enum {
  IB_PAPER_AUTO,    /* in the keys if each has a ground of its own, and else still */
  IB_PAPER_IN_KEYS, /* each key keeps its own */
  IB_PAPER_STILL,   /* the first joins the still layers, and the others go */
} IbPaperMode;

/* Cuts each key's bottom cel out of its paper, if it is on any. `behind` has the still pictures
 * (IbPicture) under the keys. */
void ib_separate_paper(IbTrackArt *art, const GArray *behind, IbPaperMode mode);
