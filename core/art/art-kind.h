/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/track-art.h"

/* Decides whether each key draws its strokes or its pixels, and reads the strokes' styles from the
 * ink (core/ink/ink.h). The keys must have their pictures. Paper that was under drawn strokes is
 * placed by ib_place_ink_paper(). */
void ib_find_art_kinds(IbTrackArt *art, gboolean paper_is_still, IbWarnings *warnings);

/* The same for retouched in-betweens, which also get their pictures here. Call it afterwards. */
void ib_find_retouched_art_kinds(IbTrackArt *art);
