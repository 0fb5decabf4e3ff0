/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/coverage.h"
#include "core/image/color.h"

/* It is hashed and compared as bytes, so it must have no padding and no pointers. */
typedef struct {
  IbColor color, fill;
  IbPen pen;
} IbStyle;

G_STATIC_ASSERT(sizeof(IbStyle) == 2 * sizeof(IbColor) + (6 + IB_MAX_DASHES) * sizeof(float));

static inline gboolean ib_style_has_outline(const IbStyle *style) {
  return style->pen.width > 0 && style->color.a > 0;
}

static inline gboolean ib_style_has_fill(const IbStyle *style) {
  return style->fill.a > 0;
}

static inline gboolean ib_style_shows(const IbStyle *style) {
  return ib_style_has_outline(style) || ib_style_has_fill(style);
}

/* Whether the two are equal to within one 8-bit step of colour and IB_FLATNESS of length. */
gboolean ib_style_equal(const IbStyle *a, const IbStyle *b);

/* `t` is clamped to 0..1. An outline that only one style has keeps its colour as it thins. Dashes
 * are blended as if both strokes had one length and one start: see dash-tween.h. */
IbStyle ib_style_mix(const IbStyle *a, const IbStyle *b, float t);

/* The pen for a drawing that is enlarged by that factor. */
IbPen ib_pen_scaled(const IbPen *pen, float factor);
