/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"

/* Gives the keys that show pixels their cels, which are still on their paper. Retouched in-betweens
 * get none. For a track that is not posed. */
void ib_find_cels(IbTrackArt *art);

/* Adds a cel on top, with a new reference to the pixels, unless there are none. */
void ib_key_art_add_cel(IbKeyArt *key, IbPicture picture, GQuark part);
