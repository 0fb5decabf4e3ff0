/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/texture.h"
#include "core/render/cubic.h"

/* Reads a texture for a frame in which it lies at some size. Where it is enlarged, that is cubic
 * interpolation. Where it is reduced, each pixel is the mean of all that it covers. */
typedef struct {
  const IbTexture *texture;
  const IbRaster *level;
  const IbPhase *phases;
  float scale;      /* from the picture to that level */
  float zoom;       /* from the picture to the frame */
  int taps[2];      /* across and down a pixel of the frame */
  IbPoint steps[2]; /* between those, in the level */
  gboolean nearest; /* no filter: only the picture's own colours */
  gboolean turned;  /* its pixels do not line up with the frame's */
  gboolean clamps_to_edge; /* past a cut side, give the colours of that side; FALSE until set */
} IbSampler;

/* `transform` takes the picture to the frame; its shift does not matter. */
IbSampler ib_sampler_new(const IbTexture *texture, IbAffine transform, gboolean nearest);

/* The colours at `n` points of the picture, from `point` on; transparent outside it. */
void ib_sample_row(const IbSampler *sampler, IbPoint point, IbPoint step, int n, IbColor *colors);
