/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/frame-stream.h"

/* Detects what a GIF's one-bit transparency would spoil: fades, translucent areas, and lines too
 * faint to survive. The anti-aliased edge of something opaque does not count. Initialise it to
 * zeros. */
typedef struct {
  gssize ridges, flats, faint_ridges; /* pixels in the present frame */
  gssize fewest_ridges, most_ridges, most_lost, worst;
  guint worst_frame; /* the index of the frame with the most ridges and flats */
} IbTranslucency;

/* Takes each frame in turn. */
void ib_translucency_add(IbTranslucency *stats, const IbFrameStream *stream);

void ib_translucency_warn(const IbTranslucency *stats, IbWarnings *warnings);
