/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/color-transfer.h"
#include "core/image/picture.h"
#include "core/image/texture.h"

/* The dense motion between two painted keys: see flow.h. */
typedef struct IbFlow IbFlow;

/* A borrowed texture, and how it is laid on the frame. */
typedef struct {
  const IbTexture *texture; /* or NULL */
  IbAffine transform;       /* from its position in its key to its position now */
  float opacity;
  const IbTexture *mask; /* its group's, by which its pixels have been multiplied; or NULL */
} IbSpriteSource;

/* How a sprite's second source is combined with its first. */
typedef enum {
  IB_SOURCES_ONE,
  IB_SOURCES_FADE,   /* added to the first, as in a cross-fade */
  IB_SOURCES_PATCH,  /* it shows where the first was cropped */
  IB_SOURCES_FILL,   /* likewise, and where both were, the nearer edge is extended */
  IB_SOURCES_MOSAIC, /* a cross-fade in which each is first filled from the other */
} IbSourceJoin;

/* Whether a sprite with that join covers the frame, wherever its sources lie. */
static inline gboolean ib_join_fills(IbSourceJoin join) {
  return join == IB_SOURCES_FILL || join == IB_SOURCES_MOSAIC;
}

/* One painted object at one moment. */
typedef struct {
  IbSpriteSource sources[2];
  IbSourceJoin join;
  const IbColorTransfer *transfers; /* borrowed, for a mosaic: from each source to the other */
  IbBlend blend;
  double depth; /* greater is in front */

  const IbFlow *flow; /* borrowed: warps the sources to meet; or NULL */
  IbAffine motion;    /* with a flow: the first transform, before any placement or view */
  float t;            /* 0 at the first source, 1 at the second; easings may overshoot */
  IbPoint *guides;    /* owned: where in the frame each of the flow's guides is now; or NULL */
  guint n_guides;
} IbSprite;
