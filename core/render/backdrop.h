/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/picture.h"

/* A colour with pictures on it, composited a piece at a time, when that piece is first asked for.
 * So a backdrop costs only where something moves over it. Any number of threads may share one. */
typedef struct IbBackdrop IbBackdrop;

/* Pixels in a piece of a row: one page of memory. */
#define IB_BACKDROP_PIECE 256

/* It borrows the `n` pictures. `rect` is at the origin. */
IbBackdrop *ib_backdrop_new(IbRect rect, IbColor color, const IbPicture *pictures, guint n);
void ib_backdrop_free(IbBackdrop *backdrop);

/* Whether it is one colour, and so takes no memory. */
gboolean ib_backdrop_is_plain(const IbBackdrop *backdrop);

/* The colours from (x, y) to the end of that piece. */
const IbColor *ib_backdrop_at(IbBackdrop *backdrop, int x, int y);

/* Works out the colours of a `row`, one pixel high, and keeps nothing. `scratch` holds as many. */
void ib_backdrop_compose(const IbBackdrop *backdrop, IbRect row, IbColor *scratch, IbColor *colors);

/* Composites a row of `n` colours on another. */
void ib_blend_row(const IbColor *top, float opacity, IbBlend blend, int n, IbColor *under);

/* Composites `n` pictures on such a row of colours. */
void ib_pictures_composite(const IbPicture *pictures, guint n, IbRect row, IbColor *scratch,
                           IbColor *colors);
