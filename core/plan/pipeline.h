/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/plan.h"
#include "core/render/background.h"

/* Renders frames on worker threads, a few frames ahead of a single consumer that takes them in
 * order. */
typedef struct IbPipeline IbPipeline;

typedef struct {
  guint threads; /* at most; fewer start if they would take too much memory */
  int tile_width, tile_height;
  const Babl *format;  /* of the patches; NULL means the background's */
  int held;            /* bytes that the caller keeps for each pixel of the canvas */
  gboolean drops_gaps; /* frees each gap's match after its last frame, for a single pass */
} IbPipelineOptions;

typedef struct {
  IbDrawList *list;
  GPtrArray *patches; /* see ib_painter_patches() */
} IbRendered;

/* Starts on the frames whose indices (guint) are in `frames`, or on all if that is NULL. It borrows
 * all three. The frames have the background's size. */
IbPipeline *ib_pipeline_new(const IbPlan *plan, const IbBackground *background,
                            const GArray *frames, IbPipelineOptions options);

/* Stops the workers once they have finished their present frames. */
void ib_pipeline_free(IbPipeline *pipeline);

/* Waits for the next frame, which the caller frees. Returns NULL after the last. */
IbRendered *ib_pipeline_next(IbPipeline *pipeline);
void ib_rendered_free(IbRendered *rendered);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPipeline, ib_pipeline_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbRendered, ib_rendered_free)
