/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/paper.h"

/* Tracing paper over a key's ink. Its strokes are drawn on it from the back, each in the style just
 * read, so that the next is read against what lies under it. From the drawing before, the sheet
 * remembers what lies in front. Memory goes only to the places that are looked at. */

/* One outline or one path's fills, numbered from the back. 0 is none. */
typedef guint IbPaintOp;

/* `position` counts the key's strokes from the back; for fills it is that of the path's first. */
static inline IbPaintOp ib_fill_op(guint position) {
  return 2 * position + 1;
}

static inline IbPaintOp ib_outline_op(guint position) {
  return 2 * position + 2;
}

static inline gboolean ib_op_is_fill(IbPaintOp op) {
  return op % 2 == 1;
}

static inline gboolean ib_op_is_outline(IbPaintOp op) {
  return op > 0 && op % 2 == 0;
}

static inline guint ib_op_position(IbPaintOp op) {
  return (op - 1) / 2;
}

typedef struct {
  IbColor ink;             /* the key's own pixel */
  IbColor drawn;           /* the paper and the coats so far */
  IbPaintOp top;           /* the last of those to touch it */
  guint previous_top : 31; /* the same, in the drawing before */
  guint explained : 1;     /* that drawing had the mark that the ink has here */
} IbInkPixel;

typedef struct {
  const IbPixels *pixels;
  const IbPaper *paper; /* or NULL */
  float tolerance;      /* colours nearer than this are the same */
  IbRect canvas, rect;
  int columns, rows;
  IbInkPixel **tiles;
} IbInkBuffer;

/* Borrows the pixels and the paper. */
IbInkBuffer *ib_ink_buffer_new(const IbPixels *pixels, const IbPaper *paper, IbRect canvas);
void ib_ink_buffer_free(IbInkBuffer *buffer);

/* Wipes the drawing, and keeps it in mind for the next. */
void ib_ink_buffer_next_pass(IbInkBuffer *buffer);

/* NULL beyond both the canvas and the layer, where nothing could have been painted. */
IbInkPixel *ib_ink_buffer_pixel(IbInkBuffer *buffer, int x, int y);

/* The same, but NULL too where nothing has been drawn or looked at. */
const IbInkPixel *ib_ink_buffer_peek(const IbInkBuffer *buffer, int x, int y);

static inline IbInkPixel *ib_ink_buffer_pixel_at(IbInkBuffer *buffer, IbPoint point) {
  return ib_ink_buffer_pixel(buffer, (int)floorf(point.x), (int)floorf(point.y));
}

/* How well a coat shows at a spot, from best to worst. */
typedef enum {
  IB_VISIBILITY_CLEAR,
  IB_VISIBILITY_UNCERTAIN, /* a later coat is thought to lie there, but the ink does not bear that
                              out */
  IB_VISIBILITY_HIDDEN,
} IbVisibility;

static inline IbVisibility ib_ink_visibility(const IbInkPixel *pixel, IbPaintOp op) {
  if (pixel && pixel->previous_top <= op)
    return IB_VISIBILITY_CLEAR;
  return pixel && !pixel->explained ? IB_VISIBILITY_UNCERTAIN : IB_VISIBILITY_HIDDEN;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbInkBuffer, ib_ink_buffer_free)
