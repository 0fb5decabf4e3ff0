/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/film.h"

/* Watches a film for what one-bit transparency spoils: fades, and areas that are partly
 * transparent. The soft edge of something solid is neither. Start with all zeros. */
typedef struct {
  gssize ridges, flats; /* pixels in the present frame */
  gssize fewest_ridges, most_ridges, most_flats;
  guint haziest; /* a frame */
} IbHaze;

/* Takes each frame in turn. */
void ib_haze_add(IbHaze *haze, const IbFilm *film);

void ib_haze_warn(const IbHaze *haze, IbWarnings *warnings);
