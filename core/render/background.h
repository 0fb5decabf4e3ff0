/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/stills.h"
#include "core/render/backdrop.h"
#include "core/render/camera-stills.h"
#include "core/render/encoder.h"

/* The background colour and the still layers, ready for rendering. It borrows the stills, and any
 * number of threads may read it. */
typedef struct {
  IbRect rect;        /* of frames */
  IbRect canvas;      /* of the image */
  const Babl *format; /* of frames */
  IbEncoder *encoder;
  IbBackdrop *behind;
  const GArray *front;           /* IbPicture */
  IbPixels *empty;               /* the frame in which nothing moves; NULL if it is transparent */
  IbCameraStills *camera_stills; /* the same layers, for frames that have a camera */
} IbBackground;

IbBackground *ib_background_new(const IbStills *stills);

/* For frames of another size than the canvas, whose draw lists have the scale in their views. */
IbBackground *ib_background_new_sized(const IbStills *stills, IbRect frame);
void ib_background_free(IbBackground *background);

/* Composites the front layers on the `n` colours that lie from (x, y). `scratch` holds as many. */
void ib_background_composite_front(const IbBackground *background, int x, int y, int n,
                                   IbColor *scratch, IbColor *colors);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbBackground, ib_background_free)
