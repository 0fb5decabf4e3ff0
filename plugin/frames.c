/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/frames.h"

#include <glib/gi18n-lib.h>

#include "core/geom/curve-fit.h"
#include "core/names/names.h"
#include "core/plan/pipeline.h"
#include "plugin/arguments.h"
#include "plugin/cleanup.h"
#include "plugin/layers.h"
#include "plugin/paths.h"
#include "plugin/progress-link.h"
#include "plugin/stopwatch.h"

/* Pixels. How far a kept path may stray from the frame, in return for having few nodes. */
#define PATH_TOLERANCE 0.2f

IbAnimation *ib_frames_prepare(IbSnapshot *snapshot, GimpProcedureConfig *config) {
  gimp_progress_init(_("Matching the keys"));
  IbSettings settings = ib_settings_from_config(config, snapshot->format);
  IbAnimation *animation = ib_animation_start(snapshot, &settings);
  if (settings.strict)
    ib_animation_prepare(animation);
  ib_stopwatch_lap("prepare");
  return animation;
}

gboolean ib_frames_report(double share) {
  ib_stopwatch_lap("write");
  ib_progress_link_report(share);
  return gimp_progress_update(share);
}

/* NULL if the frame has no strokes. */
static GimpPath *make_path(GimpImage *image, const char *frame_name, const IbDrawList *list) {
  g_autoptr(IbDrawList) viewed = ib_draw_list_viewed(list, list->view);
  g_autofree char *name = ib_name_for_path(frame_name, NULL);
  GimpPath *path = NULL;
  for (guint d = 0; d < viewed->drawings->len; d++) {
    const IbDrawing *drawing = ib_draw_list_drawing(viewed, d);
    if (drawing->fade == 0)
      continue;
    if (!path && drawing->strokes->len > 0) {
      path = gimp_path_new(image, name);
      ib_cleanup_mark_item(GIMP_ITEM(path), image);
    }
    for (guint i = 0; i < drawing->strokes->len; i++) {
      g_autoptr(IbCurve) curve = ib_curve_fit(ib_drawing_stroke(drawing, i)->line, PATH_TOLERANCE);
      ib_path_add_curve(path, curve);
    }
  }
  return path;
}

void ib_frame_insert(const IbDetachedFrame *frame, GimpImage *image, IbStackPlace place) {
  ib_cleanup_unmark_item(GIMP_ITEM(frame->layer));
  gimp_image_insert_layer(image, frame->layer, place.group, place.position);
  if (!frame->path)
    return;
  ib_cleanup_unmark_item(GIMP_ITEM(frame->path));
  gimp_image_insert_path(image, frame->path, NULL, 0);
}

/* With no `indices` it makes all the frames. With no `detached` array it inserts them at once. */
static void make_frames(const IbPlan *plan, const GArray *indices, GimpImage *image,
                        gboolean keep_paths, GArray *detached) {
  gimp_progress_init(_("Drawing in-betweens"));
  g_autoptr(IbBackground) background = ib_background_new(ib_plan_stills(plan));
  IbPipelineOptions options = {.threads = gimp_get_num_processors(),
                               .tile_width = (int)gimp_tile_width(),
                               .tile_height = (int)gimp_tile_height(),
                               .drops_gaps = TRUE};
  g_autoptr(IbPipeline) pipeline = ib_pipeline_new(plan, background, indices, options);

  /* Copies of a layer share its tiles, so each frame sends only the tiles that it changes. */
  GimpLayer *empty = ib_layer_new(image, NULL, background->rect.width, background->rect.height);
  ib_cleanup_mark_item(GIMP_ITEM(empty), image);
  if (background->empty)
    ib_layer_write(empty, &background->empty, 1);

  guint n = (indices ? indices : ib_plan_timing(plan)->frames)->len;
  ib_frames_report(0);
  for (guint i = 0; i < n; i++) {
    g_autoptr(IbRendered) rendered = ib_pipeline_next(pipeline);
    ib_stopwatch_lap("draw");
    IbDetachedFrame frame = {.index = indices ? g_array_index(indices, guint, i) : i,
                             .layer = gimp_layer_copy(empty)};
    ib_cleanup_mark_item(GIMP_ITEM(frame.layer), image);
    g_autofree char *name = ib_timing_frame_name(ib_plan_timing(plan), frame.index);
    gimp_item_set_name(GIMP_ITEM(frame.layer), name);
    ib_layer_write(frame.layer, (IbPixels **)rendered->patches->pdata, rendered->patches->len);
    if (keep_paths)
      frame.path = make_path(image, name, rendered->list);
    if (detached)
      g_array_append_val(detached, frame);
    else
      ib_frame_insert(&frame, image, (IbStackPlace){0});
    ib_frames_report((i + 1.0) / n);
  }
  ib_cleanup_unmark_item(GIMP_ITEM(empty));
  gimp_item_delete(GIMP_ITEM(empty));
}

GArray *ib_frames_make(const IbPlan *plan, const GArray *indices, GimpImage *image,
                       gboolean keep_paths) {
  GArray *frames = g_array_new(FALSE, FALSE, sizeof(IbDetachedFrame));
  make_frames(plan, indices, image, keep_paths, frames);
  return frames;
}

void ib_frames_fill(const IbPlan *plan, GimpImage *image, gboolean keep_paths) {
  make_frames(plan, NULL, image, keep_paths, NULL);
}
