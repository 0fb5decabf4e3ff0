/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/texture.h"

/* A key at a size that is quick to compare. Its colours are spaced about as the eye sees them, and
 * premultiplied, so that the distance between two says how unlike they look. */
typedef struct {
  const IbTexture *texture; /* borrowed */
  IbRaster *raster;
  float pixel;   /* the side of one, in the key's pixels */
  float opacity; /* of its typical paint */
} IbProxy;

/* The largest halving of the texture that has at most `area` pixels. */
IbProxy *ib_proxy_new(const IbTexture *texture, gsize area);

/* A copy in which all that the art encloses is painted white, so that an outlined limb is one solid
 * thing. NULL if that would add little. */
IbProxy *ib_proxy_filled(const IbProxy *study);
void ib_proxy_free(IbProxy *study);

/* Scales red, green and blue, so that they count for less against opacity. */
void ib_proxy_mute(IbProxy *study, float factor);

/* Whether a pixel has more than a haze of paint, and does not just run on beyond a cut edge. */
gboolean ib_proxy_has_art(const IbProxy *study, gsize pixel);

/* The centre of a pixel, given by its index, in the key. */
static inline IbPoint ib_proxy_point(const IbProxy *study, guint pixel) {
  IbRect rect = study->raster->rect;
  int x = rect.x + (int)(pixel % rect.width), y = rect.y + (int)(pixel / rect.width);
  return ib_scale(ib_point(x + 0.5f, y + 0.5f), study->pixel);
}

/* The index of the pixel nearest to a point of the key. */
guint ib_proxy_pixel(const IbProxy *study, IbPoint point);

static inline IbColor ib_proxy_sample(const IbProxy *study, IbPoint point) {
  return ib_raster_sample(study->raster, ib_scale(point, 1 / study->pixel));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbProxy, ib_proxy_free)
