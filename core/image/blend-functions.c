/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/blend-functions.h"

/* Less than this is taken for the rounding error of a conversion between spaces. */
#define TINY 2e-5f

/* In CIE Lab, a colour with less chroma than this is a grey, whose hue is only a rounding error. */
#define LEAST_CHROMA 0.1f

/* A division by zero gives the numerator times this. */
#define HUGE_FACTOR 1e6f

/* In the formulas, `s` is the source, which is the layer, and `b` is the backdrop. */

/* Rounding must not make the denominator negative, or white would dodge to black. */
static inline float quotient(float over, float under) {
  return fabsf(over) < TINY ? 0 : over / (under < -TINY ? under : MAX(under, 1 / HUGE_FACTOR));
}

static inline float screen(float s, float b) {
  return s + b - s * b;
}

static inline float dodge(float s, float b) {
  return quotient(b, 1 - s);
}

static inline float burn(float s, float b) {
  return 1 - quotient(1 - b, s);
}

static inline float hard_light(float s, float b) {
  return s > 0.5f ? screen(2 * s - 1, b) : 2 * s * b;
}

static inline float vivid_light(float s, float b) {
  return s > 0.5f ? MIN(dodge(2 * s - 1, b), 1) : MAX(burn(2 * s, b), 0);
}

/* The modes that treat each channel by itself. Soft light is Pegtop's. */
static inline float separable(IbMode mode, float s, float b) {
  switch (mode) {
  case IB_MODE_LIGHTEN:
    return MAX(s, b);
  case IB_MODE_SCREEN:
    return screen(s, b);
  case IB_MODE_DODGE:
    return dodge(s, b);
  case IB_MODE_ADDITION:
    return b + s;
  case IB_MODE_DARKEN:
    return MIN(s, b);
  case IB_MODE_MULTIPLY:
    return b * s;
  case IB_MODE_BURN:
    return burn(s, b);
  case IB_MODE_LINEAR_BURN:
    return b + s - 1;
  case IB_MODE_OVERLAY:
    return hard_light(b, s);
  case IB_MODE_SOFT_LIGHT:
    return b * (b + 2 * s * (1 - b));
  case IB_MODE_HARD_LIGHT:
    return MIN(hard_light(s, b), 1);
  case IB_MODE_VIVID_LIGHT:
    return vivid_light(s, b);
  case IB_MODE_PIN_LIGHT:
    return s > 0.5f ? MAX(b, 2 * s - 1) : MIN(b, 2 * s);
  case IB_MODE_LINEAR_LIGHT:
    return b + 2 * s - 1;
  case IB_MODE_HARD_MIX:
    return b + s > 1 - TINY ? 1 : 0;
  case IB_MODE_DIFFERENCE:
    return fabsf(b - s);
  case IB_MODE_EXCLUSION:
    return b + s - 2 * b * s;
  case IB_MODE_SUBTRACT:
    return b - s;
  case IB_MODE_GRAIN_EXTRACT:
    return b - s + 0.5f;
  case IB_MODE_GRAIN_MERGE:
    return b + s - 0.5f;
  case IB_MODE_DIVIDE:
    return quotient(b, s);
  default:
    return s;
  }
}

static float greatest(IbColor c) {
  return MAX(MAX(c.r, c.g), c.b);
}

static float least(IbColor c) {
  return MIN(MIN(c.r, c.g), c.b);
}

static float chroma(IbColor c) {
  return greatest(c) - least(c);
}

/* The colour of that hue whose channels span `range`, up to `value`. A grey stays grey. */
static IbColor with_hue(IbColor hue, float value, float range) {
  float gain = chroma(hue) < TINY ? 0 : range / chroma(hue), top = greatest(hue);
  return (IbColor){value - gain * (top - hue.r), value - gain * (top - hue.g),
                   value - gain * (top - hue.b), 1};
}

/* The legacy mode takes the hue of a grey to be red. */
static IbColor hsv_saturation(IbColor s, IbColor b, gboolean is_legacy) {
  IbColor hue = is_legacy && chroma(b) < TINY ? (IbColor){1, 0, 0, 1} : b;
  return with_hue(hue, greatest(b), greatest(s) == 0 ? 0 : greatest(b) * chroma(s) / greatest(s));
}

static IbColor hsv_value(IbColor s, IbColor b) {
  return with_hue(b, greatest(s),
                  fabsf(greatest(b)) < TINY ? 0 : greatest(s) * chroma(b) / greatest(b));
}

/* In HSL, chroma is the saturation times twice the lightness's distance from black or white. */
static IbColor hsl_color(IbColor s, IbColor b) {
  float own = (greatest(s) + least(s)) / 2, lightness = (greatest(b) + least(b)) / 2;
  float room = MIN(own, 1 - own);
  float range = fabsf(room) < TINY ? 0 : chroma(s) * MIN(lightness, 1 - lightness) / room;
  return with_hue(s, lightness + range / 2, range);
}

/* In CIE Lab, `r` is the lightness, and `g` and `b` are the two axes of colour. Returns the
 * backdrop with one colour's hue and another's chroma. */
static IbColor with_lab_hue(IbColor b, IbColor hue, IbColor saturated) {
  float length = hypotf(hue.g, hue.b), gain = hypotf(saturated.g, saturated.b) / length;
  return length < LEAST_CHROMA ? b : (IbColor){b.r, gain * hue.g, gain * hue.b, 1};
}

/* The least alpha at which some colour over the layer's gives the backdrop's, in one channel. */
static float alpha_over(float s, float b) {
  s = ib_clamp01(s), b = ib_clamp01(b);
  return fabsf(b - s) < TINY ? 0 : b > s ? (b - s) / (1 - s) : 1 - b / s;
}

static IbColor color_erase(IbColor s, IbColor b) {
  float alpha =
      greatest((IbColor){alpha_over(s.r, b.r), alpha_over(s.g, b.g), alpha_over(s.b, b.b), 0});
  IbColor color = alpha > 0 ? ib_color_mix(s, b, 1 / alpha) : b;
  color.a = alpha;
  return color;
}

/* The modes that treat a colour as a whole. */
static IbColor non_separable(const IbBlendOptions *options, IbColor luminance, IbColor s,
                             IbColor b) {
  switch (options->mode) {
  case IB_MODE_LUMA_LIGHTEN:
    return ib_color_dot(s, luminance) > ib_color_dot(b, luminance) ? s : b;
  case IB_MODE_LUMA_DARKEN:
    return ib_color_dot(s, luminance) < ib_color_dot(b, luminance) ? s : b;
  case IB_MODE_LUMINANCE:
    return ib_color_scale(b, quotient(ib_color_dot(s, luminance), ib_color_dot(b, luminance)));
  case IB_MODE_HSV_HUE:
    return chroma(s) < TINY ? b : with_hue(s, greatest(b), chroma(b));
  case IB_MODE_HSV_SATURATION:
    return hsv_saturation(s, b, options->is_legacy);
  case IB_MODE_HSV_VALUE:
    return hsv_value(s, b);
  case IB_MODE_HSL_COLOR:
    return hsl_color(s, b);
  case IB_MODE_LCH_HUE:
    return with_lab_hue(b, s, b);
  case IB_MODE_LCH_CHROMA:
    return with_lab_hue(b, b, s);
  case IB_MODE_LCH_COLOR:
    return (IbColor){b.r, s.g, s.b, 1};
  default:
    return (IbColor){s.r, b.g, b.b, 1};
  }
}

/* These cannot go past white or black unless the backdrop has, and GIMP leaves them unclipped. */
static gboolean legacy_mode_clips(IbMode mode) {
  return mode != IB_MODE_LIGHTEN && mode != IB_MODE_DARKEN && mode != IB_MODE_SCREEN &&
         mode != IB_MODE_SOFT_LIGHT && mode != IB_MODE_DIFFERENCE;
}

static IbColor overlap_of(const IbBlendOptions *options, IbColor luminance, IbColor s, IbColor b) {
  IbMode mode = options->mode;
  if (mode == IB_MODE_ERASE || mode == IB_MODE_SPLIT)
    return (IbColor){0};
  if (mode == IB_MODE_COLOR_ERASE)
    return color_erase(s, b);
  if (mode >= IB_MODE_LUMA_LIGHTEN) {
    IbColor color = non_separable(options, luminance, s, b);
    return (IbColor){color.r, color.g, color.b, 1};
  }
  IbColor color = {separable(mode, s.r, b.r), separable(mode, s.g, b.g), separable(mode, s.b, b.b),
                   1};
  return options->is_legacy && legacy_mode_clips(mode)
             ? (IbColor){ib_clamp01(color.r), ib_clamp01(color.g), ib_clamp01(color.b), 1}
             : color;
}

void ib_blend_function(const IbBlendOptions *options, IbColor luminance, const IbColor *top,
                       const IbColor *under, int n, IbColor *overlap) {
  for (int i = 0; i < n; i++)
    overlap[i] = top[i].a > 0 && under[i].a > 0 ? overlap_of(options, luminance, top[i], under[i])
                                                : (IbColor){0};
}
