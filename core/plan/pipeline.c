/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/pipeline.h"

#include "core/art/stills.h"
#include "core/render/painter.h"
#include "core/system/memory-guard.h"
#include "core/system/memory.h"
#include "core/system/threads.h"

/* The memory for buffers that grow with the canvas is the larger of these, in bytes. They are equal
 * at 1080p, where they leave room for the keys within 300 MB. A smaller canvas gets more workers,
 * and a larger one no fewer. */
#define BUDGET 216000000
#define BUDGET_PER_PIXEL 104

/* Frames that may wait, beyond one for each worker. */
#define SPARE_FRAMES 1

struct IbPipeline {
  const IbPlan *plan;
  const IbBackground *background;
  const GArray *frames;
  guint length;
  IbPipelineOptions options;
  IbThreads *workers;

  GMutex mutex;
  GCond changed;
  guint started, taken;
  gboolean stopping;
  guint ahead;        /* how many frames may be started and not yet taken */
  IbRendered **ready; /* a ring buffer of that length */
};

void ib_rendered_free(IbRendered *rendered) {
  ib_draw_list_free(rendered->list);
  g_ptr_array_unref(rendered->patches);
  g_free(rendered);
}

static IbRendered **slot_for(const IbPipeline *pipeline, guint sequence) {
  return &pipeline->ready[sequence % pipeline->ahead];
}

static gboolean claim(IbPipeline *pipeline, guint *sequence) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->mutex);
  while (!pipeline->stopping && pipeline->started >= pipeline->taken + pipeline->ahead)
    g_cond_wait(&pipeline->changed, &pipeline->mutex);
  if (pipeline->stopping || pipeline->started == pipeline->length)
    return FALSE;
  *sequence = pipeline->started++;
  return TRUE;
}

static guint frame_of(const IbPipeline *pipeline, guint sequence) {
  return pipeline->frames ? g_array_index(pipeline->frames, guint, sequence) : sequence;
}

static IbRendered *render(const IbPipeline *pipeline, IbPainter *painter, guint sequence) {
  IbRendered *rendered = g_new(IbRendered, 1);
  rendered->list =
      ib_plan_frame_sized(pipeline->plan, frame_of(pipeline, sequence), pipeline->background->rect);
  rendered->patches = ib_painter_patches(painter, rendered->list);
  if (pipeline->options.format == pipeline->background->format)
    return rendered;

  for (guint i = 0; i < rendered->patches->len; i++) {
    g_autoptr(IbPixels) patch = rendered->patches->pdata[i];
    rendered->patches->pdata[i] = ib_pixels_convert(patch, pipeline->options.format);
  }
  return rendered;
}

static void run_worker(gpointer data) {
  IbPipeline *pipeline = data;
  g_autoptr(IbPainter) painter = ib_painter_new(pipeline->background, pipeline->options.tile_width,
                                                pipeline->options.tile_height);
  for (guint sequence; claim(pipeline, &sequence);) {
    IbRendered *rendered = render(pipeline, painter, sequence);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->mutex);
    *slot_for(pipeline, sequence) = rendered;
    g_cond_broadcast(&pipeline->changed);
  }
}

/* How many canvases a painter may need: one more for what is composited as a group, and two for a
 * figure that fades into another drawing of it, or for a group with a mask. Parts that take their
 * mask along need two more, as does each of their figures. A track that is placed may need one more
 * again. */
static int most_canvases(const IbPlan *plan) {
  int most = 1, faded = 0;
  for (guint t = 0; t < ib_plan_art(plan)->tracks->len; t++) {
    const IbTrack *track = ib_scene_track(ib_plan_scene(plan), t);
    const IbTrackArt *art = ib_scene_art_track(ib_plan_art(plan), t);
    faded |= ib_track_is_placed(track);
    if (art ? art->moves_masks : ib_still_passing_group(ib_plan_scene(plan), track) != NULL)
      most = MAX(most, 3);
    for (guint k = 0; art && k < art->keys->len; k++) {
      const IbKeyArt *key = ib_art_key(art, k), *first = ib_art_key(art, 0);
      gboolean is_plain = key->picture.opacity == 1 &&
                          (art->is_posed || key->draws_strokes == first->draws_strokes);
      if (art->is_posed && key->shows->drawn_on != first->shows->drawn_on)
        most = MAX(most, 3);
      if (key->mask)
        most = MAX(most, art->is_posed ? 7 : 5);
      if (key->picture.blend != IB_BLEND_NORMAL ||
          (!is_plain && (art->is_posed || key->draws_strokes || first->draws_strokes)))
        most = MAX(most, 2);
    }
  }
  return most + faded;
}

static guint affordable_threads(const IbPlan *plan, const IbBackground *background,
                                IbPipelineOptions options) {
  double area = (double)ib_rect_area(background->rect), available = (double)ib_memory_available();
  double budget = MIN(MAX(BUDGET / area, BUDGET_PER_PIXEL), available / area);
  double frame = babl_format_get_bytes_per_pixel(options.format);
  double shared = options.held + (SPARE_FRAMES + 1) * frame +
                  (ib_backdrop_is_plain(background->behind) ? 0 : sizeof(IbColor));
  double each = frame + most_canvases(plan) * (double)sizeof(IbColor);
  return (guint)CLAMP((budget - shared) / each, 1, MAX(options.threads, 1));
}

IbPipeline *ib_pipeline_new(const IbPlan *plan, const IbBackground *background,
                            const GArray *frames, IbPipelineOptions options) {
  options.format = options.format ? options.format : background->format;
  guint threads = affordable_threads(plan, background, options);
  IbPipeline *pipeline = g_new(IbPipeline, 1);
  *pipeline = (IbPipeline){.plan = plan,
                           .background = background,
                           .frames = frames,
                           .length = (frames ? frames : ib_plan_timing(plan)->frames)->len,
                           .options = options,
                           .ahead = threads + SPARE_FRAMES};
  pipeline->ready = g_new0(IbRendered *, pipeline->ahead);
  g_mutex_init(&pipeline->mutex);
  g_cond_init(&pipeline->changed);
  pipeline->workers = ib_threads_start(threads, run_worker, pipeline);
  return pipeline;
}

void ib_pipeline_free(IbPipeline *pipeline) {
  g_mutex_lock(&pipeline->mutex);
  pipeline->stopping = TRUE;
  g_cond_broadcast(&pipeline->changed);
  g_mutex_unlock(&pipeline->mutex);
  ib_threads_join(pipeline->workers);

  for (guint i = 0; i < pipeline->ahead; i++)
    g_clear_pointer(&pipeline->ready[i], ib_rendered_free);
  g_free(pipeline->ready);
  g_mutex_clear(&pipeline->mutex);
  g_cond_clear(&pipeline->changed);
  g_free(pipeline);
}

IbRendered *ib_pipeline_next(IbPipeline *pipeline) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pipeline->mutex);
  if (pipeline->taken == pipeline->length)
    return NULL;
  IbRendered **slot = slot_for(pipeline, pipeline->taken);
  while (!*slot)
    ib_guarded_wait(&pipeline->changed, &pipeline->mutex);
  if (pipeline->options.drops_gaps)
    ib_plan_drop_until(pipeline->plan, frame_of(pipeline, pipeline->taken));
  pipeline->taken++;
  g_cond_broadcast(&pipeline->changed);
  return g_steal_pointer(slot);
}
