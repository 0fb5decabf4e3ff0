/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/flow/study.h"

IbStudy *ib_study_new(const IbTexture *texture, gsize area) {
  const GPtrArray *levels = ib_texture_levels(texture);
  guint level = 0;
  while (level + 1 < levels->len && ib_rect_area(((IbRaster *)levels->pdata[level])->rect) > area)
    level++;
  const IbRaster *colors = levels->pdata[level];

  IbRaster *raster = ib_raster_new(colors->rect);
  double paint = 0, squares = 0;
  for (gsize i = 0; i < ib_rect_area(raster->rect); i++) {
    raster->colors[i] = ib_look_of(colors->colors[i]);
    paint += raster->colors[i].a;
    squares += raster->colors[i].a * raster->colors[i].a;
  }
  IbStudy *study = g_new(IbStudy, 1);
  *study = (IbStudy){texture, raster, 1 << level, squares > 0 ? squares / paint : 1};
  return study;
}

void ib_study_free(IbStudy *study) {
  if (study)
    ib_raster_free(study->raster);
  g_free(study);
}

guint ib_study_pixel(const IbStudy *study, IbPoint point) {
  IbRect rect = study->raster->rect;
  int x = (int)CLAMP(point.x / study->pixel - rect.x, 0, rect.width - 1),
      y = (int)CLAMP(point.y / study->pixel - rect.y, 0, rect.height - 1);
  return (guint)y * rect.width + x;
}
