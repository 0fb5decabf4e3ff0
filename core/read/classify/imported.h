/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* An opened GIF or WebP is a run of layers, one for each frame. */

/* Marks the layers that are its frames, if there are two or more. */
void ib_imported_find(IbClassification *classes);

static inline gboolean ib_imported_leads(const IbClassification *classes) {
  return classes->lead && ((const IbClassifiedLayer *)classes->lead->pdata[0])->is_frame;
}

/* Milliseconds for which a player shows a frame, and those after it that are not keys. Negative
 * if its name does not say. */
double ib_imported_time(const IbClassification *classes, const IbClassifiedLayer *frame,
                        double frame_rate);
