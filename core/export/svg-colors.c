/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg-colors.h"

#include "core/render/backdrop.h"

/* Places across and down at which the ground is sampled. */
#define SAMPLES 16

static IbColor ground_at(const IbStills *stills, int x, int y) {
  IbColor scratch, ground = stills->color;
  ib_pictures_composite((IbPicture *)stills->behind->data, stills->behind->len,
                        (IbRect){x, y, 1, 1}, &scratch, &ground);
  return ground;
}

IbSvgColors ib_svg_colors(const IbStills *stills) {
  IbRect canvas = stills->canvas;
  IbSvgColors ink = {.fish = babl_fish(ib_color_format(stills->format), babl_format("R'G'B'A float"))};
  for (int i = 0; i < SAMPLES * SAMPLES; i++) {
    IbColor sample = ground_at(stills, (2 * (i % SAMPLES) + 1) * canvas.width / (2 * SAMPLES),
                               (2 * (i / SAMPLES) + 1) * canvas.height / (2 * SAMPLES));
    ink.ground = ib_color_add(ink.ground, ib_color_scale(sample, 1.0f / (SAMPLES * SAMPLES)));
  }
  return ink;
}

/* The result only has IbColor's shape: it is not linear, nor premultiplied. */
static IbColor to_srgb(const IbSvgColors *ink, IbColor color) {
  IbColor encoded;
  babl_process(ink->fish, &color, &encoded, 1);
  return (IbColor){ib_clamp01(encoded.r), ib_clamp01(encoded.g), ib_clamp01(encoded.b), 0};
}

char *ib_svg_color(const IbSvgColors *ink, IbColor color) {
  IbColor levels = ib_color_scale(to_srgb(ink, color), 255);
  return g_strdup_printf("#%02lx%02lx%02lx", lroundf(levels.r), lroundf(levels.g),
                         lroundf(levels.b));
}

float ib_svg_opacity(const IbSvgColors *ink, IbColor color, float opacity) {
  if (opacity >= 1 || ink->ground.a < 0.99f)
    return MIN(opacity, 1);
  IbColor ground = to_srgb(ink, ink->ground);
  IbColor whole = ib_color_sub(to_srgb(ink, color), ground),
          wanted = ib_color_sub(to_srgb(ink, ib_color_mix(ink->ground, color, opacity)), ground);
  float contrast = ib_color_dot(whole, whole);
  return contrast > 1e-4f ? ib_clamp01(ib_color_dot(wanted, whole) / contrast) : opacity;
}
