/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* The best reading of an image is often wrong, because a picture, a set of variants and a sprite
 * sheet have alike layers too, and in more ways than can be listed. The ways in which people make
 * keys are few. So a track is certain only if it was made in one of those, and all else is in
 * doubt. The artist must have said that the layers are keys, or have only duplicated one layer on a
 * backdrop. Otherwise these must all hold:
 *
 * 1. Each key shows the same subject as one just before it. The more the names say, the less the
 *    art has to.
 * 2. A key that lies on another changes it, as no glow, shadow or spare copy would.
 * 3. Keys that lie apart have room to travel, and are not set out as cells or as parts of a thing.
 */

typedef enum {
  IB_DOUBT_NONE,
  IB_DOUBT_PICTURE, /* they may be scenery, or parts of one picture */
  IB_DOUBT_DRAFTS,  /* the hidden ones may be drafts or variants */
  IB_DOUBT_CELLS,   /* they may be the cells of a sprite sheet */
} IbDoubt;

/* `keys` are the IbClassifiedLayer of one track, in order. */
IbDoubt ib_track_doubt(const IbClassification *classes, const GPtrArray *keys);

/* Warns of each of the classification's tracks that is in doubt, and names the tag that settles it.
 */
void ib_tracks_report_doubts(const IbClassification *classes, IbWarnings *warnings);
