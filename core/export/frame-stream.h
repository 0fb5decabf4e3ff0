/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/pipeline.h"

/* An iterator over an animation's frames, each as a whole image in 8-bit sRGB. It updates only the
 * pixels that move, and gives their bounds. */
typedef struct {
  IbPixels *frame;
  IbPixels *before; /* the frame before it; transparent at first */
  IbRect changed;   /* the bounds of the pixels in which the two differ */
  guint index, length;
  int delay; /* milliseconds */

  /* Private. */
  const IbTiming *timing;
  IbBackground *background;
  IbPipeline *pipeline;
  int factor; /* each rendered pixel becomes a square of this side */
  IbColor matte;
  IbPixels *empty;
  IbRect drawn; /* outside it, the frame is `empty` */
  guint played;
} IbFrameStream;

/* The format of its frames. */
const Babl *ib_frame_stream_format(void);

/* The size of frames at a scale. Pixel art is enlarged by the nearest whole factor. */
IbRect ib_frame_stream_size(const IbPlan *plan, double scale);

/* It borrows the plan, and starts before the first frame. Partly transparent pixels are composited
 * on `matte`, which is in sRGB, unless its alpha is 0. */
IbFrameStream *ib_frame_stream_new(const IbPlan *plan, double scale, guint threads, IbColor matte);
void ib_frame_stream_free(IbFrameStream *stream);

/* Advances by one frame. Returns FALSE after the last, which then stays in `frame`. */
gboolean ib_frame_stream_next(IbFrameStream *stream);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFrameStream, ib_frame_stream_free)
