/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/palette.h"

/* A GIF's LZW coder, which also chooses each pixel's index where it has a choice.
 *
 * A pixel that already shows its colour can be drawn again or be left transparent, whichever
 * compresses better. A pixel with a tolerance can take another index that extends the present
 * string, if that adds little error. Its error is then diffused to its neighbours, as
 * by Floyd and Steinberg, so that the mean colour stays right. */
typedef struct IbLzw IbLzw;

typedef enum {
  IB_LEEWAY_NONE,
  IB_LEEWAY_STAYING, /* it stays on the screen, so it may not keep another colour that is there */
  IB_LEEWAY_PASSING, /* the next frame replaces it */
  IB_N_LEEWAYS,
} IbLeeway;

typedef struct {
  guint aim : 24;         /* an IbRgb; only used with leeway */
  guint index : 8;        /* its best index, unless it `is_clear` */
  guint under : 25;       /* the IbRgb that shows if it is left transparent */
  guint leeway : 2;       /* an IbLeeway */
  guint is_clear : 1;     /* it must be left transparent */
  guint may_be_clear : 1; /* it looks right if it is left transparent */
} IbLzwPixel;

typedef struct {
  const IbLzwPixel *pixels;
  int width, height;
  const IbPalette *palette;
  int clear;                    /* the transparent index, or -1 */
  int tolerances[IB_N_LEEWAYS]; /* as ib_color_error() */
} IbLzwImage;

IbLzw *ib_lzw_new(void);
void ib_lzw_free(IbLzw *lzw);

/* The bits of an index into a colour table that holds the palette and a transparent index. */
int ib_lzw_depth(const IbPalette *palette);

/* Returns the codes, packed but not yet in blocks, and sets the index of each pixel. */
GBytes *ib_lzw_encode(IbLzw *lzw, const IbLzwImage *image, guint8 *indices);
