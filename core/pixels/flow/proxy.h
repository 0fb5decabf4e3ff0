/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/texture.h"

/* A proxy image: a key reduced to a size that is quick to compare. Its colours are premultiplied
 * and roughly perceptual, so that the distance between two says how different they look. */
typedef struct {
  const IbTexture *texture; /* borrowed */
  IbRaster *raster;
  float pixel_size; /* in the key's pixels; a power of two */
  float opacity;    /* of its typical paint */
} IbProxy;

/* Uses the largest mipmap level of the texture that has at most `area` pixels, or else the
 * smallest. */
IbProxy *ib_proxy_new(const IbTexture *texture, gsize area);

/* A new proxy in which every area that the art encloses is painted white, so that an outlined limb
 * is one solid shape. NULL if that would add little. */
IbProxy *ib_proxy_filled(const IbProxy *proxy);
void ib_proxy_free(IbProxy *proxy);

/* Scales red, green and blue, so that they count for less against opacity. */
void ib_proxy_scale_colors(IbProxy *proxy, float factor);

/* The share of the first proxy's pixels at which the second has another colour. */
float ib_proxies_share_changed(const IbProxy *first, const IbProxy *second);

/* Whether a pixel has more than faint paint, and is not padding beyond a cut edge. */
gboolean ib_proxy_has_art(const IbProxy *proxy, gsize pixel);

/* The centre of the pixel with that index, in the key's pixels. */
static inline IbPoint ib_proxy_point(const IbProxy *proxy, guint pixel) {
  IbRect rect = proxy->raster->rect;
  int x = rect.x + (int)(pixel % rect.width), y = rect.y + (int)(pixel / rect.width);
  return ib_scale(ib_point(x + 0.5f, y + 0.5f), proxy->pixel_size);
}

/* The index of the pixel nearest to a point of the key. */
guint ib_proxy_pixel(const IbProxy *proxy, IbPoint point);

static inline IbColor ib_proxy_sample(const IbProxy *proxy, IbPoint point) {
  return ib_raster_sample(proxy->raster, ib_scale(point, 1 / proxy->pixel_size));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbProxy, ib_proxy_free)
