/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/proxy.h"

#include "core/pixels/flow/mask.h"

/* Paint with less than this share of the typical opacity is too faint to count as art. */
#define MIN_OPACITY 0.15f

/* An even area of this much does count, or the nearest foot would drag a sprite's shadow along. It
 * is even if its opacity is within VEIL_SPREAD of its own at VEIL_RADIUS pixels. */
#define MIN_VEIL_OPACITY 0.04f
#define VEIL_SPREAD 0.25f
#define VEIL_RADIUS 2

/* Half the widest gap, in pixels of the proxy, that an outline may have and still enclose an
 * area. */
#define CLOSING_RADIUS 1

/* Filling is worth it when the art then covers this many times as much. */
#define MIN_FILL_RATIO 1.5f

/* The colour distance that compression leaves in a picture once it is reduced. */
#define NOISE 0.01f

IbProxy *ib_proxy_new(const IbTexture *texture, gsize area) {
  guint level = 0, count = ib_texture_count_levels(texture);
  while (level + 1 < count && ib_rect_area(ib_texture_level_rect(texture, level)) > area)
    level++;
  const IbRaster *colors = ib_texture_level(texture, level);

  IbRaster *raster = ib_raster_new(colors->rect);
  double paint = 0, squares = 0;
  for (gsize i = 0; i < ib_rect_area(raster->rect); i++) {
    raster->colors[i] = ib_color_as_seen(colors->colors[i]);
    paint += raster->colors[i].a;
    squares += raster->colors[i].a * raster->colors[i].a;
  }
  IbProxy *proxy = g_new(IbProxy, 1);
  *proxy = (IbProxy){texture, raster, 1 << level, squares > 0 ? squares / paint : 1};
  return proxy;
}

void ib_proxy_scale_colors(IbProxy *proxy, float factor) {
  for (gsize i = 0; i < ib_rect_area(proxy->raster->rect); i++) {
    IbColor *color = &proxy->raster->colors[i];
    *color = (IbColor){color->r * factor, color->g * factor, color->b * factor, color->a};
  }
}

float ib_proxies_share_changed(const IbProxy *first, const IbProxy *second) {
  gsize area = ib_rect_area(first->raster->rect), count = 0;
  for (gsize i = 0; i < area; i++) {
    IbColor other = ib_proxy_sample(second, ib_proxy_point(first, i));
    count += ib_color_max_norm(ib_color_sub(first->raster->colors[i], other)) > NOISE;
  }
  return (float)count / area;
}

static gboolean is_in_veil(const IbProxy *proxy, gsize pixel) {
  IbRect rect = proxy->raster->rect;
  float alpha = proxy->raster->colors[pixel].a;
  gboolean is_even = alpha > MIN_VEIL_OPACITY * proxy->opacity;
  for (int k = 0; is_even && k < 4; k++) {
    int step = k & 1 ? VEIL_RADIUS : -VEIL_RADIUS,
        x = rect.x + (int)(pixel % rect.width) + step * (k < 2),
        y = rect.y + (int)(pixel / rect.width) + step * (k >= 2);
    is_even = fabsf(ib_raster_nearest(proxy->raster, x, y).a - alpha) < VEIL_SPREAD * alpha;
  }
  return is_even;
}

gboolean ib_proxy_has_art(const IbProxy *proxy, gsize pixel) {
  return (proxy->raster->colors[pixel].a > MIN_OPACITY * proxy->opacity ||
          is_in_veil(proxy, pixel)) &&
         (!proxy->texture->cuts ||
          ib_texture_depth(proxy->texture, ib_proxy_point(proxy, pixel)) > -proxy->pixel_size / 2);
}

IbProxy *ib_proxy_filled(const IbProxy *proxy) {
  IbRect rect = proxy->raster->rect;
  g_autoptr(IbMask) mask = ib_mask_new(rect);
  for (gsize i = 0; i < ib_rect_area(rect); i++)
    mask->values[i] = IB_MASK_FULL * ib_proxy_has_art(proxy, i);
  gsize art = ib_mask_count(mask);
  ib_mask_close_and_fill(mask, CLOSING_RADIUS);
  if (ib_mask_count(mask) <= MIN_FILL_RATIO * art)
    return NULL;

  IbProxy *filled = g_memdup2(proxy, sizeof *proxy);
  filled->raster = ib_raster_new(rect);
  for (gsize i = 0; i < ib_rect_area(rect); i++)
    if (ib_mask_has(mask, i))
      filled->raster->colors[i] = ib_color_over(proxy->raster->colors[i], (IbColor){1, 1, 1, 1});
  filled->opacity = 1;
  return filled;
}

void ib_proxy_free(IbProxy *proxy) {
  if (proxy)
    ib_raster_free(proxy->raster);
  g_free(proxy);
}

guint ib_proxy_pixel(const IbProxy *proxy, IbPoint point) {
  IbRect rect = proxy->raster->rect;
  int x = (int)CLAMP(point.x / proxy->pixel_size - rect.x, 0, rect.width - 1),
      y = (int)CLAMP(point.y / proxy->pixel_size - rect.y, 0, rect.height - 1);
  return (guint)y * rect.width + x;
}
