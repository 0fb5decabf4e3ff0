/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/pipeline.h"

/* An iterator over an animation's frames, each as a whole image in 8-bit sRGB. It updates only the
 * pixels that move, and gives their bounds. */
typedef struct {
  IbPixels *frame;
  IbPixels *before; /* the frame before it; transparent at first */
  IbRect changed;   /* the two are the same outside it */
  guint index, length;
  int delay; /* milliseconds */

  /* Private. */
  const IbTiming *timing;
  IbPipeline *pipeline;
  IbColor matte;
  IbPixels *empty;
  IbRect drawn; /* outside it, the frame is `empty` */
  guint played;
} IbFrameStream;

/* The format of its frames. */
const Babl *ib_frame_stream_format(void);

/* It borrows the plan and the background, and starts before the first frame. Partly transparent
 * pixels are composited on `matte`, which is in sRGB, unless its alpha is 0. */
IbFrameStream *ib_frame_stream_new(const IbPlan *plan, const IbBackground *background,
                                   guint threads, IbColor matte);
void ib_frame_stream_free(IbFrameStream *stream);

/* Advances by one frame. Returns FALSE after the last, which then stays in `frame`. */
gboolean ib_frame_stream_next(IbFrameStream *stream);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbFrameStream, ib_frame_stream_free)
