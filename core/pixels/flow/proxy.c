/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/proxy.h"

#include "core/pixels/flow/mask.h"

/* Share of the typical opacity below which paint is haze. */
#define HAZE 0.15f

/* Pixels of the study: half the widest gap in an outline that still encloses. */
#define GAP 1

/* Filling is worth it when the art then covers this many times as much. */
#define LEAST_FILLING 1.5f

IbProxy *ib_proxy_new(const IbTexture *texture, gsize area) {
  const GPtrArray *levels = ib_texture_levels(texture);
  guint level = 0;
  while (level + 1 < levels->len && ib_rect_area(((IbRaster *)levels->pdata[level])->rect) > area)
    level++;
  const IbRaster *colors = levels->pdata[level];

  IbRaster *raster = ib_raster_new(colors->rect);
  double paint = 0, squares = 0;
  for (gsize i = 0; i < ib_rect_area(raster->rect); i++) {
    raster->colors[i] = ib_color_as_seen(colors->colors[i]);
    paint += raster->colors[i].a;
    squares += raster->colors[i].a * raster->colors[i].a;
  }
  IbProxy *study = g_new(IbProxy, 1);
  *study = (IbProxy){texture, raster, 1 << level, squares > 0 ? squares / paint : 1};
  return study;
}

void ib_proxy_mute(IbProxy *study, float factor) {
  for (gsize i = 0; i < ib_rect_area(study->raster->rect); i++) {
    IbColor *color = &study->raster->colors[i];
    *color = (IbColor){color->r * factor, color->g * factor, color->b * factor, color->a};
  }
}

gboolean ib_proxy_has_art(const IbProxy *study, gsize pixel) {
  return study->raster->colors[pixel].a > HAZE * study->opacity &&
         (!study->texture->cuts ||
          ib_texture_depth(study->texture, ib_proxy_point(study, pixel)) > -study->pixel / 2);
}

IbProxy *ib_proxy_filled(const IbProxy *study) {
  IbRect rect = study->raster->rect;
  g_autoptr(IbMask) mask = ib_mask_new(rect);
  for (gsize i = 0; i < ib_rect_area(rect); i++)
    mask->values[i] = IB_MASK_FULL * ib_proxy_has_art(study, i);
  gsize art = ib_mask_count(mask);
  ib_mask_grow(mask, GAP);
  ib_mask_fill_holes(mask);
  ib_mask_shrink(mask, GAP);
  if (ib_mask_count(mask) <= LEAST_FILLING * art)
    return NULL;

  IbProxy *filled = g_memdup2(study, sizeof *study);
  filled->raster = ib_raster_new(rect);
  for (gsize i = 0; i < ib_rect_area(rect); i++)
    if (ib_mask_has(mask, i))
      filled->raster->colors[i] = ib_color_over(study->raster->colors[i], (IbColor){1, 1, 1, 1});
  filled->opacity = 1;
  return filled;
}

void ib_proxy_free(IbProxy *study) {
  if (study)
    ib_raster_free(study->raster);
  g_free(study);
}

guint ib_proxy_pixel(const IbProxy *study, IbPoint point) {
  IbRect rect = study->raster->rect;
  int x = (int)CLAMP(point.x / study->pixel - rect.x, 0, rect.width - 1),
      y = (int)CLAMP(point.y / study->pixel - rect.y, 0, rect.height - 1);
  return (guint)y * rect.width + x;
}
