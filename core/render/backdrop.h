/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/picture.h"

/* Still pictures over a colour, composited lazily in pieces of a row. It therefore costs time and
 * memory only where something moves over it. Any number of threads may share one. */
typedef struct IbBackdrop IbBackdrop;

/* Pixels in a piece of a row: one page of memory. */
#define IB_BACKDROP_PIECE 256

/* It borrows the `n` pictures. `rect` is at the origin. */
IbBackdrop *ib_backdrop_new(IbRect rect, IbColor color, const IbPicture *pictures, guint n);
void ib_backdrop_free(IbBackdrop *backdrop);

/* Whether it is one colour, and so takes no memory. */
gboolean ib_backdrop_is_plain(const IbBackdrop *backdrop);

/* The colours, borrowed, from (x, y) to the end of the piece that holds that pixel. */
const IbColor *ib_backdrop_at(IbBackdrop *backdrop, int x, int y);

/* Composites a `row`, one pixel high, without caching it. `scratch` has room for as many
 * colours. */
void ib_backdrop_compose(const IbBackdrop *backdrop, IbRect row, IbColor *scratch, IbColor *colors);
