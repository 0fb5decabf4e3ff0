/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/motion/span.h"

/* A cel that goes from one key to another, with no key of its own between. */
typedef struct {
  IbSpan keys;
  const IbCel *cels[2]; /* at each end; one is NULL if it fades in or out */
} IbCelSpan;

/* An array of IbCelSpan, by their first keys. Cels of one part are partners. Where parts end in a
 * gap in which others begin, those that look most alike are. */
GArray *ib_cel_spans_find(const IbTrackArt *art);
