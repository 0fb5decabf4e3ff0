/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/style.h"

#include "core/model/limits.h"

#include "core/geom/curve.h"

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
