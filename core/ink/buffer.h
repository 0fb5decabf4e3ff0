/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/paper.h"

/* A key's ink and our redrawing of it, pixel by pixel, in canvas coordinates. Strokes are drawn
 * from the back, each in the style just measured, so that the next is measured against what lies
 * under it. The previous pass tells what lies in front. Tiles are allocated when they are first
 * used. */

/* A paint operation: one stroke's outline, or all the fills of one path. They are numbered from the
 * back, and 0 is none. */
typedef guint IbPaintOp;

/* `position` is a stroke's index from the back. For fills it is that of the path's first stroke. */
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
  IbColor drawn;           /* the paper with the operations so far */
  IbPaintOp top;           /* the last operation to touch it */
  guint previous_top : 31; /* the same, at the end of the previous pass */
  guint explained : 1;     /* that pass drew something here that matched the ink */
} IbInkPixel;

typedef struct {
  const IbPixels *pixels;
  const IbPaper *paper; /* or NULL */
  gboolean is_svg;      /* the ink is an SVG file's, so fills may have shading */
  float tolerance;      /* colours nearer than this are the same */
  IbRect canvas, rect;
  int columns, rows;
  IbInkPixel **tiles;
} IbInkBuffer;

/* Borrows the pixels and the paper. */
IbInkBuffer *ib_ink_buffer_new(const IbPixels *pixels, const IbPaper *paper, IbRect canvas);
void ib_ink_buffer_free(IbInkBuffer *buffer);

/* Clears the redrawing to the paper, and records its result in `previous_top` and `explained`. */
void ib_ink_buffer_next_pass(IbInkBuffer *buffer);

/* Returns a borrowed pixel, or NULL outside both the canvas and the layer, where nothing could have
 * been painted. */
IbInkPixel *ib_ink_buffer_pixel(IbInkBuffer *buffer, int x, int y);

/* The same, but allocates nothing, so it also returns NULL in a tile that has not been used. */
const IbInkPixel *ib_ink_buffer_peek(const IbInkBuffer *buffer, int x, int y);

static inline IbInkPixel *ib_ink_buffer_pixel_at(IbInkBuffer *buffer, IbPoint point) {
  return ib_ink_buffer_pixel(buffer, (int)floorf(point.x), (int)floorf(point.y));
}

/* Whether an operation can be seen at a pixel, from best to worst. */
typedef enum {
  IB_VISIBILITY_CLEAR,
  IB_VISIBILITY_UNCERTAIN, /* a later operation was drawn here, but did not match the ink */
  IB_VISIBILITY_HIDDEN,
} IbVisibility;

static inline IbVisibility ib_ink_visibility(const IbInkPixel *pixel, IbPaintOp op) {
  if (pixel && pixel->previous_top <= op)
    return IB_VISIBILITY_CLEAR;
  return pixel && !pixel->explained ? IB_VISIBILITY_UNCERTAIN : IB_VISIBILITY_HIDDEN;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbInkBuffer, ib_ink_buffer_free)
