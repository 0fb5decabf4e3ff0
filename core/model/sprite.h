/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/picture.h"
#include "core/image/texture.h"

/* How the pixels of one drawing go to those of another. */
typedef struct IbFlow IbFlow;

/* A picture, borrowed, laid on the frame. */
typedef struct {
  const IbTexture *texture; /* or NULL */
  IbAffine transform;       /* from where its key has it */
  float opacity;
} IbSpriteSource;

/* How a sprite's second face is used. */
typedef enum {
  IB_SOURCES_ONE,
  IB_SOURCES_FADE,  /* added to the first, as in a cross-fade */
  IB_SOURCES_PATCH, /* it shows where the first was cut off */
  IB_SOURCES_FILL,  /* likewise, and where both were, the nearer edge runs on */
} IbSourceJoin;

/* One painted object at one moment. */
typedef struct {
  IbSpriteSource sources[2];
  IbSourceJoin join;
  IbBlend blend;
  double depth; /* greater is in front */

  const IbFlow *flow; /* borrowed: bends the faces to meet; or NULL */
  float t;            /* from the first face to the second; easings go a little past 0 and 1 */
  IbPoint *guides;    /* owned: where in the frame each of the flow's guides is now; or NULL */
  guint n_guides;
} IbSprite;
