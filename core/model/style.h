/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"
#include "core/image/color.h"

/* The terms of a gradient: u, v, their squares and hypot(u, v), where u and v run from -1 to 1
 * across a shape. */
#define IB_SHADING_TERMS 5

/* What a fill has beyond one colour. It is read from ink, and is never stored. All zeros is a flat
 * fill by the even-odd rule, under its outline. */
typedef struct {
  IbColor terms[IB_SHADING_TERMS]; /* a gradient: their factors, added to the fill made opaque */
  int is_nonzero;                  /* the fill rule */
  /* 1 if the path was filled after it was stroked, and between 0 and 1 on the way to such a key.
   * The outline then lies outside the fill, and the pen is as wide as what shows of it. */
  float over_outline;
} IbShading;

/* It is hashed and compared as bytes, so it must have no padding and no pointers. */
typedef struct {
  IbColor color, fill;
  IbPen pen;
  IbShading shading;
} IbStyle;

G_STATIC_ASSERT(sizeof(IbStyle) ==
                (2 + IB_SHADING_TERMS) * sizeof(IbColor) + (8 + IB_MAX_DASHES) * sizeof(float));

static inline gboolean ib_style_has_outline(const IbStyle *style) {
  return style->pen.width > 0 && style->color.a > 0;
}

static inline gboolean ib_style_has_fill(const IbStyle *style) {
  return style->fill.a > 0;
}

static inline gboolean ib_style_shows(const IbStyle *style) {
  return ib_style_has_outline(style) || ib_style_has_fill(style);
}

gboolean ib_shading_has_gradient(const IbShading *shading);

/* Sets the IB_SHADING_TERMS terms for the pixel at (x, y) of a shape with those bounds. */
void ib_shading_terms(IbRect bounds, int x, int y, float *terms);

/* The colour at that pixel of a fill whose opaque colour in the middle is `middle`. */
IbColor ib_shading_color(const IbShading *shading, IbColor middle, IbRect bounds, int x, int y);

/* Whether the two are equal to within one 8-bit step of colour and IB_FLATNESS of length. */
gboolean ib_style_equal(const IbStyle *a, const IbStyle *b);

/* `t` is clamped to 0..1. An outline that only one style has keeps its colour as it thins. Dashes
 * are blended as if both strokes had one length and one start: see dash-tween.h. */
IbStyle ib_style_mix(const IbStyle *a, const IbStyle *b, float t);

/* The pen for a drawing that is enlarged by that factor. */
IbPen ib_pen_scaled(const IbPen *pen, float factor);
