/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/track-art.h"

/* Settles what each key draws, its strokes or its pixels, and in what style. The keys must
 * have their pictures. */
void ib_find_art_kinds(IbTrackArt *art, IbWarnings *warnings);

/* The same for retouched in-betweens, once the other keys are settled. It gives them pictures. */
void ib_find_retouched_art_kinds(IbTrackArt *art);
