/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/texture.h"
#include "core/render/cubic.h"

/* Filters a texture under an affine transform. Magnification is by cubic interpolation.
 * Minification is anisotropic: it averages several taps of a mipmap level over each pixel's
 * footprint. */
typedef struct {
  const IbTexture *texture;
  const IbRaster *level;
  const IbPhase *phases;
  float scale;             /* from the picture to that level */
  float zoom;              /* from the picture to the frame */
  int taps[2];             /* across and down a pixel of the frame */
  IbPoint steps[2];        /* between taps, in the level's pixels */
  gboolean nearest;        /* no filter: only the picture's own colours */
  gboolean turned;         /* its pixels do not line up with the frame's */
  gboolean clamps_to_edge; /* repeat the edge past a cropped side; initially FALSE */
} IbSampler;

/* It borrows the texture. `transform` maps the picture to the frame, and its translation is
 * ignored. */
IbSampler ib_sampler_new(const IbTexture *texture, IbAffine transform, gboolean nearest);

/* Samples `n` points `step` apart, from `point` on, in the picture's pixels. Outside the picture
 * the colour is transparent. */
void ib_sample_row(const IbSampler *sampler, IbPoint point, IbPoint step, int n, IbColor *colors);

/* Samples `count` points along each of the `n` segments of a polyline, from the segment's start
 * on. The sampler must clamp to the edge. */
void ib_sample_polyline(const IbSampler *sampler, const IbPoint *points, int n, int count,
                        IbColor *colors);

/* Starts to load a square of the picture that will be sampled next. The processor does not do that
 * by itself for short rows. */
void ib_sampler_prefetch(const IbSampler *sampler, IbPoint corner, float size);
