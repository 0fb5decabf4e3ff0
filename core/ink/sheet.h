/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/paper.h"

/* Tracing paper over a key's ink. Its strokes are drawn on it from the back, each in the style just
 * read, so that the next is read against what lies under it. From the drawing before, the sheet
 * remembers what lies in front. Memory goes only to the places that are looked at. */

/* One outline or one path's fills, numbered from the back. 0 is none. */
typedef guint IbInkCoat;

/* `position` counts the key's strokes from the back; for fills it is that of the path's first. */
static inline IbInkCoat ib_fill_coat(guint position) {
  return 2 * position + 1;
}

static inline IbInkCoat ib_outline_coat(guint position) {
  return 2 * position + 2;
}

static inline gboolean ib_coat_is_fill(IbInkCoat coat) {
  return coat % 2 == 1;
}

static inline gboolean ib_coat_is_outline(IbInkCoat coat) {
  return coat > 0 && coat % 2 == 0;
}

static inline guint ib_coat_position(IbInkCoat coat) {
  return (coat - 1) / 2;
}

typedef struct {
  IbColor ink;         /* the key's own pixel */
  IbColor drawn;       /* the paper and the coats so far */
  IbInkCoat last;      /* the last of those to touch it */
  guint front : 31;    /* the same, in the drawing before */
  guint explained : 1; /* that drawing had the mark that the ink has here */
} IbSpot;

typedef struct {
  const IbPixels *pixels;
  const IbPaper *paper; /* or NULL */
  float tolerance;      /* colours nearer than this are the same */
  IbRect canvas, rect;
  int columns, rows;
  IbSpot **tiles;
} IbInkSheet;

/* Borrows the pixels and the paper. */
IbInkSheet *ib_ink_sheet_new(const IbPixels *pixels, const IbPaper *paper, IbRect canvas);
void ib_ink_sheet_free(IbInkSheet *sheet);

/* Wipes the drawing, and keeps it in mind for the next. */
void ib_ink_sheet_start_over(IbInkSheet *sheet);

/* NULL beyond both the canvas and the layer, where nothing could have been painted. */
IbSpot *ib_ink_sheet_spot(IbInkSheet *sheet, int x, int y);

/* The same, but NULL too where nothing has been drawn or looked at. */
const IbSpot *ib_ink_sheet_peek(const IbInkSheet *sheet, int x, int y);

static inline IbSpot *ib_ink_sheet_spot_at(IbInkSheet *sheet, IbPoint point) {
  return ib_ink_sheet_spot(sheet, (int)floorf(point.x), (int)floorf(point.y));
}

/* How well a coat shows at a spot, from best to worst. */
typedef enum {
  IB_VIEW_CLEAR,
  IB_VIEW_DOUBTFUL, /* a later coat is thought to lie there, but the ink does not bear that out */
  IB_VIEW_HIDDEN,
} IbView;

static inline IbView ib_spot_view(const IbSpot *spot, IbInkCoat coat) {
  if (spot && spot->front <= coat)
    return IB_VIEW_CLEAR;
  return spot && !spot->explained ? IB_VIEW_DOUBTFUL : IB_VIEW_HIDDEN;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbInkSheet, ib_ink_sheet_free)
