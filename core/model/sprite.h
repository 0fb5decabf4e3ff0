/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/model/picture.h"
#include "core/model/texture.h"

/* How the pixels of one drawing go to those of another. */
typedef struct IbFlow IbFlow;

/* A picture, borrowed, laid on the frame. */
typedef struct {
  const IbTexture *texture; /* or NULL */
  IbAffine place;           /* from where its key has it */
  float opacity;
} IbFace;

/* One painted object at one moment. */
typedef struct {
  IbFace faces[2];  /* as the keys on either side have it, added together as in a cross-fade */
  gboolean patches; /* instead, the second shows only where the first was cut off */
  IbBlend blend;
  double depth; /* greater is in front */

  const IbFlow *flow; /* borrowed: bends the faces to meet; or NULL */
  float t;            /* how far along it; easings go a little past 0 and 1 */
  IbPoint *guides;    /* owned: where in the frame each of the flow's guides is now; or NULL */
} IbSprite;
