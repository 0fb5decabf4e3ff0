/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/background.h"

void ib_stage_cover(const IbStage *stage, int x, int y, int n, IbColor *scratch, IbColor *colors) {
  ib_pictures_composite((IbPicture *)stage->front->data, stage->front->len, (IbRect){x, y, n, 1},
                        scratch, colors);
}

static IbGround *new_ground(const IbScene *scene) {
  guint n_blank;
  IbColor color = ib_set_ground(scene, &n_blank);
  guint n = scene->behind->len - n_blank;
  return ib_ground_new(scene->snapshot->canvas, color,
                       n > 0 ? &g_array_index(scene->behind, IbPicture, n_blank) : NULL, n);
}

/* The usual case: one backdrop, which is the empty frame just as it is. Else NULL. */
static IbPixels *find_sole_backdrop(const IbScene *scene, const IbStage *stage) {
  if (scene->behind->len != 1 || scene->front->len > 0 || scene->settings.background_color.a > 0)
    return NULL;
  IbPicture picture = g_array_index(scene->behind, IbPicture, 0);
  IbRect rect = picture.pixels->rect;
  return picture.opacity == 1 && picture.blend != IB_BLEND_MULTIPLY &&
                 picture.pixels->format == stage->format && ib_rect_covers(rect, stage->rect) &&
                 ib_rect_covers(stage->rect, rect)
             ? picture.pixels
             : NULL;
}

static IbPixels *compose_empty_frame(const IbStage *stage) {
  IbRect rect = stage->rect;
  IbPixels *frame = ib_pixels_new(rect, stage->format);
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  g_autofree IbColor *scratch = g_new(IbColor, rect.width);
  for (int y = 0; y < rect.height; y++) {
    ib_ground_compose(stage->behind, (IbRect){0, y, rect.width, 1}, scratch, row);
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
  stage->behind = new_ground(scene);
  stage->empty = ib_pixels_ref(find_sole_backdrop(scene, stage));
  if (!stage->empty &&
      (scene->behind->len + scene->front->len > 0 || scene->settings.background_color.a > 0))
    stage->empty = compose_empty_frame(stage);
  return stage;
}

void ib_stage_free(IbStage *stage) {
  ib_set_free(stage->set);
  ib_encoder_free(stage->encoder);
  ib_ground_free(stage->behind);
  ib_pixels_unref(stage->empty);
  g_free(stage);
}
