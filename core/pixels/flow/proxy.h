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
} IbStudy;

/* The largest halving of the texture that has at most `area` pixels. */
IbStudy *ib_study_new(const IbTexture *texture, gsize area);

/* A copy in which all that the art encloses is painted white, so that an outlined limb is one solid
 * thing. NULL if that would add little. */
IbStudy *ib_study_filled(const IbStudy *study);
void ib_study_free(IbStudy *study);

/* Scales red, green and blue, so that they count for less against opacity. */
void ib_study_mute(IbStudy *study, float factor);

/* Whether a pixel has more than a haze of paint, and does not just run on beyond a cut edge. */
gboolean ib_study_has_art(const IbStudy *study, gsize pixel);

/* The centre of a pixel, given by its index, in the key. */
static inline IbPoint ib_study_point(const IbStudy *study, guint pixel) {
  IbRect rect = study->raster->rect;
  int x = rect.x + (int)(pixel % rect.width), y = rect.y + (int)(pixel / rect.width);
  return ib_scale(ib_point(x + 0.5f, y + 0.5f), study->pixel);
}

/* The index of the pixel nearest to a point of the key. */
guint ib_study_pixel(const IbStudy *study, IbPoint point);

static inline IbColor ib_study_sample(const IbStudy *study, IbPoint point) {
  return ib_raster_sample(study->raster, ib_scale(point, 1 / study->pixel));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbStudy, ib_study_free)
