/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/paper.h"
#include "core/model/track-art.h"

/* Whether the even ground of `sheet`, which covers the canvas, is no paper but a card or a curtain
 * that moves as a whole. It is if another key has that ground turned, scaled or off the canvas, or
 * moved so that something else shows from under it, such as one of the pictures (IbPicture)
 * `behind`. */
gboolean ib_paper_is_a_card(const IbTrackArt *art, const GArray *behind, const IbPixels *sheet,
                            const IbPaper *paper);
