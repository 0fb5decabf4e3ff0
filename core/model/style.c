/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/style.h"

#include <string.h>

#include "core/geom/curve.h"
#include "core/model/limits.h"

gboolean ib_shading_has_gradient(const IbShading *shading) {
  for (int i = 0; i < IB_SHADING_TERMS; i++)
    if (ib_color_max_norm(shading->terms[i]) > 0)
      return TRUE;
  return FALSE;
}

void ib_shading_terms(IbRect bounds, int x, int y, float *terms) {
  float u = (2.0f * (x - bounds.x) + 1) / bounds.width - 1,
        v = (2.0f * (y - bounds.y) + 1) / bounds.height - 1;
  memcpy(terms, (float[]){u, v, u * u, v * v, sqrtf(u * u + v * v)},
         IB_SHADING_TERMS * sizeof *terms);
}

IbColor ib_shading_color(const IbShading *shading, IbColor middle, IbRect bounds, int x, int y) {
  float terms[IB_SHADING_TERMS];
  ib_shading_terms(bounds, x, y, terms);
  for (int i = 0; i < IB_SHADING_TERMS; i++)
    middle = ib_color_add(middle, ib_color_scale(shading->terms[i], terms[i]));
  return (IbColor){ib_clamp01(middle.r), ib_clamp01(middle.g), ib_clamp01(middle.b), 1};
}

gboolean ib_style_equal(const IbStyle *a, const IbStyle *b) {
  return MAX(ib_color_distance(a->color, b->color), ib_color_distance(a->fill, b->fill)) <
             1 / 255.0f &&
         fabsf(a->pen.width - b->pen.width) + fabsf(a->pen.softness - b->pen.softness) <
             IB_FLATNESS &&
         a->pen.cap == b->pen.cap && a->pen.join == b->pen.join &&
         ib_dashes_equal(&a->pen.dashes, &b->pen.dashes, IB_FLATNESS);
}

static IbStyle with_outline_of(const IbStyle *style, const IbStyle *other) {
  IbStyle result = *style;
  if (!ib_style_has_outline(style)) {
    result.color = other->color;
    result.pen = other->pen;
    result.pen.width = 0;
  }
  return result;
}

IbStyle ib_style_mix(const IbStyle *a, const IbStyle *b, float t) {
  IbStyle from = with_outline_of(a, b), to = with_outline_of(b, a);
  t = ib_clamp01(t);
  IbStyle style = t < 0.5f ? from : to;
  style.color = ib_color_mix(from.color, to.color, t);
  style.fill = ib_color_mix(from.fill, to.fill, t);
  for (int i = 0; i < IB_SHADING_TERMS; i++)
    style.shading.terms[i] = ib_color_mix(from.shading.terms[i], to.shading.terms[i], t);
  style.shading.over_outline = ib_mix(from.shading.over_outline, to.shading.over_outline, t);
  style.pen.width = ib_mix(from.pen.width, to.pen.width, t);
  style.pen.softness = ib_mix(from.pen.softness, to.pen.softness, t);
  style.pen.dashes = ib_dashes_mix(&from.pen.dashes, &to.pen.dashes, t);
  /* A change of cap would show on every dash at once, so a solid partner gives way. */
  if (style.pen.dashes.n > 0 && (from.pen.dashes.n == 0 || to.pen.dashes.n == 0))
    style.pen.cap = from.pen.dashes.n > 0 ? from.pen.cap : to.pen.cap;
  return style;
}

IbPen ib_pen_scaled(const IbPen *pen, float factor) {
  return (IbPen){pen->width * factor, MIN(pen->softness * factor, IB_MAX_SOFTNESS), pen->cap,
                 pen->join, ib_dashes_scale(&pen->dashes, factor)};
}
