/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/stills.h"

/* Turns a scene's colours into an SVG's. */
typedef struct {
  const Babl *fish; /* from IbColor to sRGB */
  IbColor background;   /* the mean of what lies behind the strokes */
} IbSvgColors;

IbSvgColors ib_svg_colors(const IbStills *stills);

/* As #rrggbb, without its alpha. */
char *ib_svg_color(const IbSvgColors *colors, IbColor color);

/* Browsers mix sRGB values where GIMP mixes light. This is the opacity at which a browser shows an
 * opaque colour most as GIMP shows it at `opacity`, on the ground. */
float ib_svg_opacity(const IbSvgColors *colors, IbColor color, float opacity);
