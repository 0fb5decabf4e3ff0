/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* A film is an opened GIF or WebP: a run of layers, each of which may hold only what has changed
 * since the one before. */

/* Marks the layers that are its frames, if there are two or more. */
void ib_imported_find(IbClassification *classes);

static inline gboolean ib_imported_leads(const IbClassification *classes) {
  return classes->lead && ((const IbClassifiedLayer *)classes->lead->pdata[0])->is_frame;
}

/* What a player shows at each frame, as a table from IbClassifiedLayer to IbPicture. */
GHashTable *ib_imported_compose(const IbClassification *classes);

/* The picture of any layer, in that mode: a frame's from that table, and another's own. The caller
 * owns it. */
IbPicture ib_imported_picture(GHashTable *film, const IbClassifiedLayer *layer, IbBlend blend);

/* Milliseconds for which a player shows a frame, and those after it that are not keys. Negative
 * if its name does not say. */
double ib_imported_time(const IbClassification *classes, const IbClassifiedLayer *frame,
                        double frame_rate);
