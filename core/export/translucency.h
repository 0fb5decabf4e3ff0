/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/frame-stream.h"

/* Watches a film for what one-bit transparency spoils: fades, areas that are partly
 * transparent, and lines too faint to survive. The soft edge of something solid is neither. Start
 * with all zeros. */
typedef struct {
  gssize ridges, flats, faint_ridges; /* pixels in the present frame */
  gssize fewest_ridges, most_ridges, most_lost, worst;
  guint worst_frame; /* a frame */
} IbTranslucency;

/* Takes each frame in turn. */
void ib_translucency_add(IbTranslucency *stats, const IbFrameStream *stream);

void ib_translucency_warn(const IbTranslucency *stats, IbWarnings *warnings);
