/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/render/encoder.h"
#include "core/render/backdrop.h"
#include "core/render/camera-stills.h"

/* All that is the same on every frame: the background colour and the still layers. It borrows the
 * scene, and any number of threads may read it. */
typedef struct {
  IbRect rect;
  const Babl *format; /* of frames */
  IbEncoder *encoder;
  IbGround *behind;
  const GArray *front; /* IbPicture */
  IbPixels *empty;     /* the frame in which nothing moves; NULL if it is transparent */
  IbSet *set;          /* all the same, for frames that have a camera */
} IbStage;

IbStage *ib_stage_new(const IbScene *scene, const Babl *format);
void ib_stage_free(IbStage *stage);

/* Composites the front layers on the `n` colours that lie from (x, y). `scratch` holds as many. */
void ib_stage_cover(const IbStage *stage, int x, int y, int n, IbColor *scratch, IbColor *colors);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbStage, ib_stage_free)
