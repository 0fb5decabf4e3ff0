/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/stage.h"

#include "core/render/canvas.h"

static void composite(const GArray *pictures, IbRect row, IbColor *scratch, IbColor *colors) {
  for (guint i = 0; i < pictures->len; i++) {
    const IbPicture *picture = &g_array_index(pictures, IbPicture, i);
    IbRect part = ib_rect_intersect(picture->pixels->rect, row);
    if (ib_rect_is_empty(part))
      continue;
    ib_pixels_get(picture->pixels, part.x, part.y, part.width, scratch);
    ib_blend_row(scratch, picture->opacity, picture->blend, part.width, colors + (part.x - row.x));
  }
}

void ib_stage_cover(const IbStage *stage, int x, int y, int n, IbColor *scratch, IbColor *colors) {
  composite(stage->front, (IbRect){x, y, n, 1}, scratch, colors);
}

static IbColor *compose_behind(const IbScene *scene, IbRect rect) {
  IbColor *colors = g_new(IbColor, ib_rect_area(rect));
  g_autofree IbColor *scratch = g_new(IbColor, rect.width);
  for (int y = 0; y < rect.height; y++) {
    IbColor *row = colors + ib_rect_index(rect, 0, y);
    for (int x = 0; x < rect.width; x++)
      row[x] = scene->settings.background_color;
    composite(scene->behind, (IbRect){0, y, rect.width, 1}, scratch, row);
  }
  return colors;
}

static IbPixels *compose_empty_frame(const IbStage *stage) {
  IbRect rect = stage->rect;
  IbPixels *frame = ib_pixels_new(rect, stage->format);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  g_autofree IbColor *scratch = g_new(IbColor, rect.width);
  for (int y = 0; y < rect.height; y++) {
    for (int x = 0; x < rect.width; x++)
      row[x] = stage->behind ? stage->behind[ib_rect_index(rect, x, y)] : (IbColor){0};
    ib_stage_cover(stage, 0, y, rect.width, scratch, row);
    ib_encode(stage->encoder, row, rect.width, ib_pixels_at(frame, 0, y));
  }
  return frame;
}

IbStage *ib_stage_new(const IbScene *scene, const Babl *format) {
  IbStage *stage = g_new0(IbStage, 1);
  stage->rect = scene->snapshot->canvas;
  stage->format = format;
  stage->encoder = ib_encoder_new(format);
  stage->front = scene->front;
  stage->set = ib_set_new(scene);
  if (scene->behind->len > 0 || scene->settings.background_color.a > 0)
    stage->behind = compose_behind(scene, stage->rect);
  if (stage->behind || scene->front->len > 0)
    stage->empty = compose_empty_frame(stage);
  return stage;
}

void ib_stage_free(IbStage *stage) {
  ib_set_free(stage->set);
  ib_encoder_free(stage->encoder);
  g_free(stage->behind);
  ib_pixels_unref(stage->empty);
  g_free(stage);
}
