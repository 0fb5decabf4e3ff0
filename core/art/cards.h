/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/paper.h"
#include "core/model/track-art.h"

/* Tells paper, which stays put, from a card: a flat background that moves with its art, as a title
 * card or a curtain does. `sheet` covers the canvas, and `paper` was found in it. It is a card if
 * another key has that background rotated, scaled or off the canvas, or moved so as to reveal one
 * of the still pictures (IbPicture) in `behind`. */
gboolean ib_paper_is_a_card(const IbTrackArt *art, const GArray *behind, const IbPixels *sheet,
                            const IbPaper *paper);
