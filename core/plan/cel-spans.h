/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/motion/span.h"

/* A cel that goes from one key to another, with no key of its own between. */
typedef struct {
  IbSpan keys;
  const IbCel *cels[2]; /* at each end; one is NULL if it fades in or out */
} IbCelSpan;

/* Returns an array of IbCelSpan, ordered by their first keys. Cels of the same part are paired.
 * Where some parts end in a gap and others begin, they are paired by size and colour. */
GArray *ib_cel_spans_find(const IbTrackArt *art);
