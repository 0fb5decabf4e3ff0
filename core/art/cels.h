/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* Gives each key that shows pixels its cels: one for each visible child if all such keys are groups
 * with children's names in common, and otherwise one for the whole picture. The cels still include
 * any paper. Retouched in-betweens get none. The track must not be posed. */
void ib_find_cels(IbTrackArt *art);

/* Adds a cel on top, with a new reference to the pixels, unless there are none. */
void ib_key_art_add_cel(IbKeyArt *key, IbPicture picture, GQuark part);
