/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg-colors.h"

/* The background is sampled on a grid with this many points a side. */
#define SAMPLES 16

static IbColor background_at(const IbStills *stills, int x, int y) {
  IbColor scratch, background = stills->color;
  ib_pictures_composite((IbPicture *)stills->behind->data, stills->behind->len,
                        (IbRect){x, y, 1, 1}, &scratch, &background);
  return background;
}

IbSvgColors ib_svg_colors(const IbStills *stills) {
  IbRect canvas = stills->canvas;
  IbSvgColors colors = {
      .fish = babl_fish(ib_color_format(stills->format), babl_format("R'G'B'A float"))};
  for (int i = 0; i < SAMPLES * SAMPLES; i++) {
    IbColor sample = background_at(stills, (2 * (i % SAMPLES) + 1) * canvas.width / (2 * SAMPLES),
                                   (2 * (i / SAMPLES) + 1) * canvas.height / (2 * SAMPLES));
    colors.background =
        ib_color_add(colors.background, ib_color_scale(sample, 1.0f / (SAMPLES * SAMPLES)));
  }
  return colors;
}

/* The result is sRGB and not premultiplied, unlike other values of IbColor. */
static IbColor to_srgb(const IbSvgColors *colors, IbColor color) {
  IbColor encoded;
  babl_process(colors->fish, &color, &encoded, 1);
  return (IbColor){ib_clamp01(encoded.r), ib_clamp01(encoded.g), ib_clamp01(encoded.b), 0};
}

char *ib_svg_color(const IbSvgColors *colors, IbColor color) {
  IbColor levels = ib_color_scale(to_srgb(colors, color), 255);
  return g_strdup_printf("#%02lx%02lx%02lx", lroundf(levels.r), lroundf(levels.g),
                         lroundf(levels.b));
}

float ib_svg_opacity(const IbSvgColors *colors, IbColor color, float opacity) {
  if (opacity >= 1 || colors->background.a < 0.99f)
    return MIN(opacity, 1);
  IbColor background = to_srgb(colors, colors->background);
  IbColor whole = ib_color_sub(to_srgb(colors, color), background),
          wanted = ib_color_sub(to_srgb(colors, ib_color_mix(colors->background, color, opacity)),
                                background);
  float contrast = ib_color_dot(whole, whole);
  return contrast > 1e-4f ? ib_clamp01(ib_color_dot(wanted, whole) / contrast) : opacity;
}
