/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/stills.h"

/* Converts a scene's colours and opacities to those that look the same in a browser. */
typedef struct {
  const Babl *fish;   /* from IbColor to sRGB */
  IbColor background; /* the mean of what lies behind the strokes */
} IbSvgColors;

IbSvgColors ib_svg_colors(const IbStills *stills);

/* Returns a new string of the form #rrggbb, which leaves out alpha. */
char *ib_svg_color(const IbSvgColors *colors, IbColor color);

/* Browsers blend sRGB values, while GIMP blends in linear light. Returns the opacity at which a
 * browser best matches an opaque colour that GIMP shows at `opacity` over the mean background. */
float ib_svg_opacity(const IbSvgColors *colors, IbColor color, float opacity);
