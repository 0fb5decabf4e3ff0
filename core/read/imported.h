/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* A film is an opened GIF or WebP: a run of layers, each of which may hold only what has changed
 * since the one before. */

/* Marks the layers that are its frames, if there are two or more. */
void ib_film_find(IbCast *cast);

static inline gboolean ib_film_leads(const IbCast *cast) {
  return cast->lead && ((const IbCastLayer *)cast->lead->pdata[0])->is_frame;
}

/* What a player shows at each frame, as a table from IbCastLayer to IbPicture. */
GHashTable *ib_film_compose(const IbCast *cast);

/* The picture of any layer, in that mode: a frame's from that table, and another's own. The caller
 * owns it. */
IbPicture ib_film_picture(GHashTable *film, const IbCastLayer *layer, IbBlend blend);

/* Milliseconds for which a player shows a frame, and those after it that are not keys. Negative
 * if its name does not say. */
double ib_film_time(const IbCast *cast, const IbCastLayer *frame, double frame_rate);
