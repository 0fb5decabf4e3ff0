/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* All that GIMP lets one choose about how a layer is composited. blend.h explains the model. */

typedef enum {
  /* These decide only how much of the layer and its backdrop shows. */
  IB_MODE_NORMAL,
  IB_MODE_DISSOLVE,
  IB_MODE_MERGE,
  IB_MODE_SPLIT,
  IB_MODE_ERASE,
  IB_MODE_COLOR_ERASE,

  /* These treat each channel by itself. */
  IB_MODE_LIGHTEN,
  IB_MODE_SCREEN,
  IB_MODE_DODGE,
  IB_MODE_ADDITION,
  IB_MODE_DARKEN,
  IB_MODE_MULTIPLY,
  IB_MODE_BURN,
  IB_MODE_LINEAR_BURN,
  IB_MODE_OVERLAY,
  IB_MODE_SOFT_LIGHT,
  IB_MODE_HARD_LIGHT,
  IB_MODE_VIVID_LIGHT,
  IB_MODE_PIN_LIGHT,
  IB_MODE_LINEAR_LIGHT,
  IB_MODE_HARD_MIX,
  IB_MODE_DIFFERENCE,
  IB_MODE_EXCLUSION,
  IB_MODE_SUBTRACT,
  IB_MODE_GRAIN_EXTRACT,
  IB_MODE_GRAIN_MERGE,
  IB_MODE_DIVIDE,

  /* These treat a colour as a whole. */
  IB_MODE_LUMA_LIGHTEN,
  IB_MODE_LUMA_DARKEN,
  IB_MODE_LUMINANCE,
  IB_MODE_HSV_HUE,
  IB_MODE_HSV_SATURATION,
  IB_MODE_HSV_VALUE,
  IB_MODE_HSL_COLOR,
  IB_MODE_LCH_HUE,
  IB_MODE_LCH_CHROMA,
  IB_MODE_LCH_COLOR,
  IB_MODE_LCH_LIGHTNESS,
  IB_MODES,
} IbMode;

typedef enum {
  IB_SPACE_LINEAR,
  IB_SPACE_PROFILE,    /* RGB with the curves of the image's profile */
  IB_SPACE_PERCEPTUAL, /* RGB with sRGB's curve */
  IB_SPACE_LAB,
} IbBlendSpace;

typedef enum {
  IB_COMPOSITE_UNION,
  IB_COMPOSITE_CLIP_TO_BACKDROP,
  IB_COMPOSITE_CLIP_TO_LAYER,
  IB_COMPOSITE_INTERSECTION,
} IbComposite;

/* All zeros is plain Normal mode. */
typedef struct {
  IbMode mode;
  IbComposite composite;
  IbBlendSpace blend_space, composite_space;
  gboolean is_legacy; /* it clamps its results, and treats alpha as GIMP 2.8 did */
} IbBlendOptions;
