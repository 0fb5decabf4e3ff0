/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/layer-modes.h"

#define NONE (-1)

/* For each mode: GIMP's, the blend space that Auto stands for, and GIMP's legacy form of it. */
static const struct {
  int current;
  IbBlendSpace space;
  int legacy;
} modes[IB_MODES] = {
    [IB_MODE_NORMAL] = {GIMP_LAYER_MODE_NORMAL, IB_SPACE_LINEAR, GIMP_LAYER_MODE_NORMAL_LEGACY},
    [IB_MODE_DISSOLVE] = {GIMP_LAYER_MODE_DISSOLVE, IB_SPACE_LINEAR, NONE},
    [IB_MODE_MERGE] = {GIMP_LAYER_MODE_MERGE, IB_SPACE_LINEAR, NONE},
    [IB_MODE_SPLIT] = {GIMP_LAYER_MODE_SPLIT, IB_SPACE_LINEAR, NONE},
    [IB_MODE_ERASE] = {GIMP_LAYER_MODE_ERASE, IB_SPACE_LINEAR, NONE},
    [IB_MODE_COLOR_ERASE] = {GIMP_LAYER_MODE_COLOR_ERASE, IB_SPACE_LINEAR, NONE},
    [IB_MODE_LIGHTEN] = {GIMP_LAYER_MODE_LIGHTEN_ONLY, IB_SPACE_LINEAR,
                         GIMP_LAYER_MODE_LIGHTEN_ONLY_LEGACY},
    [IB_MODE_SCREEN] = {GIMP_LAYER_MODE_SCREEN, IB_SPACE_PERCEPTUAL, GIMP_LAYER_MODE_SCREEN_LEGACY},
    [IB_MODE_DODGE] = {GIMP_LAYER_MODE_DODGE, IB_SPACE_PERCEPTUAL, GIMP_LAYER_MODE_DODGE_LEGACY},
    [IB_MODE_ADDITION] = {GIMP_LAYER_MODE_ADDITION, IB_SPACE_LINEAR,
                          GIMP_LAYER_MODE_ADDITION_LEGACY},
    [IB_MODE_DARKEN] = {GIMP_LAYER_MODE_DARKEN_ONLY, IB_SPACE_LINEAR,
                        GIMP_LAYER_MODE_DARKEN_ONLY_LEGACY},
    [IB_MODE_MULTIPLY] = {GIMP_LAYER_MODE_MULTIPLY, IB_SPACE_LINEAR,
                          GIMP_LAYER_MODE_MULTIPLY_LEGACY},
    [IB_MODE_BURN] = {GIMP_LAYER_MODE_BURN, IB_SPACE_PERCEPTUAL, GIMP_LAYER_MODE_BURN_LEGACY},
    [IB_MODE_LINEAR_BURN] = {GIMP_LAYER_MODE_LINEAR_BURN, IB_SPACE_PERCEPTUAL, NONE},
    [IB_MODE_OVERLAY] = {GIMP_LAYER_MODE_OVERLAY, IB_SPACE_PERCEPTUAL, NONE},
    [IB_MODE_SOFT_LIGHT] = {GIMP_LAYER_MODE_SOFTLIGHT, IB_SPACE_PERCEPTUAL,
                            GIMP_LAYER_MODE_SOFTLIGHT_LEGACY},
    [IB_MODE_HARD_LIGHT] = {GIMP_LAYER_MODE_HARDLIGHT, IB_SPACE_PERCEPTUAL,
                            GIMP_LAYER_MODE_HARDLIGHT_LEGACY},
    [IB_MODE_VIVID_LIGHT] = {GIMP_LAYER_MODE_VIVID_LIGHT, IB_SPACE_PERCEPTUAL, NONE},
    [IB_MODE_PIN_LIGHT] = {GIMP_LAYER_MODE_PIN_LIGHT, IB_SPACE_PERCEPTUAL, NONE},
    [IB_MODE_LINEAR_LIGHT] = {GIMP_LAYER_MODE_LINEAR_LIGHT, IB_SPACE_PERCEPTUAL, NONE},
    [IB_MODE_HARD_MIX] = {GIMP_LAYER_MODE_HARD_MIX, IB_SPACE_PERCEPTUAL, NONE},
    [IB_MODE_DIFFERENCE] = {GIMP_LAYER_MODE_DIFFERENCE, IB_SPACE_PERCEPTUAL,
                            GIMP_LAYER_MODE_DIFFERENCE_LEGACY},
    [IB_MODE_EXCLUSION] = {GIMP_LAYER_MODE_EXCLUSION, IB_SPACE_PERCEPTUAL, NONE},
    [IB_MODE_SUBTRACT] = {GIMP_LAYER_MODE_SUBTRACT, IB_SPACE_LINEAR,
                          GIMP_LAYER_MODE_SUBTRACT_LEGACY},
    [IB_MODE_GRAIN_EXTRACT] = {GIMP_LAYER_MODE_GRAIN_EXTRACT, IB_SPACE_PERCEPTUAL,
                               GIMP_LAYER_MODE_GRAIN_EXTRACT_LEGACY},
    [IB_MODE_GRAIN_MERGE] = {GIMP_LAYER_MODE_GRAIN_MERGE, IB_SPACE_PERCEPTUAL,
                             GIMP_LAYER_MODE_GRAIN_MERGE_LEGACY},
    [IB_MODE_DIVIDE] = {GIMP_LAYER_MODE_DIVIDE, IB_SPACE_LINEAR, GIMP_LAYER_MODE_DIVIDE_LEGACY},
    [IB_MODE_LUMA_LIGHTEN] = {GIMP_LAYER_MODE_LUMA_LIGHTEN_ONLY, IB_SPACE_LINEAR, NONE},
    [IB_MODE_LUMA_DARKEN] = {GIMP_LAYER_MODE_LUMA_DARKEN_ONLY, IB_SPACE_LINEAR, NONE},
    [IB_MODE_LUMINANCE] = {GIMP_LAYER_MODE_LUMINANCE, IB_SPACE_LINEAR, NONE},
    [IB_MODE_HSV_HUE] = {GIMP_LAYER_MODE_HSV_HUE, IB_SPACE_PERCEPTUAL,
                         GIMP_LAYER_MODE_HSV_HUE_LEGACY},
    [IB_MODE_HSV_SATURATION] = {GIMP_LAYER_MODE_HSV_SATURATION, IB_SPACE_PERCEPTUAL,
                                GIMP_LAYER_MODE_HSV_SATURATION_LEGACY},
    [IB_MODE_HSV_VALUE] = {GIMP_LAYER_MODE_HSV_VALUE, IB_SPACE_PERCEPTUAL,
                           GIMP_LAYER_MODE_HSV_VALUE_LEGACY},
    [IB_MODE_HSL_COLOR] = {GIMP_LAYER_MODE_HSL_COLOR, IB_SPACE_PERCEPTUAL,
                           GIMP_LAYER_MODE_HSL_COLOR_LEGACY},
    [IB_MODE_LCH_HUE] = {GIMP_LAYER_MODE_LCH_HUE, IB_SPACE_LAB, NONE},
    [IB_MODE_LCH_CHROMA] = {GIMP_LAYER_MODE_LCH_CHROMA, IB_SPACE_LAB, NONE},
    [IB_MODE_LCH_COLOR] = {GIMP_LAYER_MODE_LCH_COLOR, IB_SPACE_LAB, NONE},
    [IB_MODE_LCH_LIGHTNESS] = {GIMP_LAYER_MODE_LCH_LIGHTNESS, IB_SPACE_LAB, NONE},
};

static const GimpLayerColorSpace spaces[] = {
    [IB_SPACE_LINEAR] = GIMP_LAYER_COLOR_SPACE_RGB_LINEAR,
    [IB_SPACE_PROFILE] = GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR,
    [IB_SPACE_PERCEPTUAL] = GIMP_LAYER_COLOR_SPACE_RGB_PERCEPTUAL,
    [IB_SPACE_LAB] = GIMP_LAYER_COLOR_SPACE_LAB,
};

static const GimpLayerCompositeMode composites[] = {
    [IB_COMPOSITE_UNION] = GIMP_LAYER_COMPOSITE_UNION,
    [IB_COMPOSITE_CLIP_TO_BACKDROP] = GIMP_LAYER_COMPOSITE_CLIP_TO_BACKDROP,
    [IB_COMPOSITE_CLIP_TO_LAYER] = GIMP_LAYER_COMPOSITE_CLIP_TO_LAYER,
    [IB_COMPOSITE_INTERSECTION] = GIMP_LAYER_COMPOSITE_INTERSECTION,
};

/* Legacy Normal is just Normal in another composite space. */
static IbBlendOptions default_options(GimpLayerMode gimp_mode) {
  for (IbMode mode = 0; mode < IB_MODES; mode++) {
    IbComposite composite =
        mode <= IB_MODE_MERGE ? IB_COMPOSITE_UNION : IB_COMPOSITE_CLIP_TO_BACKDROP;
    if (modes[mode].current == (int)gimp_mode)
      return (IbBlendOptions){mode, composite, .blend_space = modes[mode].space};
    if (modes[mode].legacy == (int)gimp_mode)
      return (IbBlendOptions){mode, composite, IB_SPACE_PROFILE, IB_SPACE_PROFILE,
                              .is_legacy = mode != IB_MODE_NORMAL};
  }
  return (IbBlendOptions){0};
}

static IbBlendSpace space_of(GimpLayerColorSpace gimp_space, IbBlendSpace automatic) {
  for (IbBlendSpace space = 0; space < G_N_ELEMENTS(spaces); space++)
    if (spaces[space] == gimp_space)
      return space;
  return automatic;
}

IbBlend ib_blend_of_mode(GimpLayerMode mode, const Babl *format) {
  return ib_blend_get(default_options(mode), format);
}

IbBlend ib_layer_get_blend(GimpLayer *layer, const Babl *format) {
  IbBlendOptions options = default_options(gimp_layer_get_mode(layer));
  options.composite_space =
      space_of(gimp_layer_get_composite_space(layer), options.composite_space);
  options.blend_space = space_of(gimp_layer_get_blend_space(layer), options.blend_space);
  /* These two have no blend space of their own, which shows only if they are composited in Lab. */
  if (options.mode == IB_MODE_LIGHTEN || options.mode == IB_MODE_DARKEN)
    options.blend_space = options.composite_space;
  GimpLayerCompositeMode gimp_composite = gimp_layer_get_composite_mode(layer);
  for (IbComposite composite = 0; composite < G_N_ELEMENTS(composites); composite++)
    if (composites[composite] == gimp_composite)
      options.composite = composite;
  return ib_blend_get(options, format);
}

/* An option that has its default value is left on Auto. */
void ib_layer_set_blend(GimpLayer *layer, IbBlend blend) {
  IbBlendOptions options = ib_blend_options(blend);
  GimpLayerMode mode = options.is_legacy ? modes[options.mode].legacy : modes[options.mode].current;
  IbBlendOptions automatic = default_options(mode);
  gimp_layer_set_mode(layer, mode);
  if (options.blend_space != automatic.blend_space)
    gimp_layer_set_blend_space(layer, spaces[options.blend_space]);
  if (options.composite_space != automatic.composite_space)
    gimp_layer_set_composite_space(layer, spaces[options.composite_space]);
  if (options.composite != automatic.composite)
    gimp_layer_set_composite_mode(layer, composites[options.composite]);
}
