/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/affine.h"

IbAffine ib_affine_invert(IbAffine a) {
  float area = ib_affine_area(a), factor = fabsf(area) > 1e-12f ? 1 / area : 0;
  IbAffine inverse = {.x = ib_scale(ib_point(a.y.y, -a.x.y), factor),
                      .y = ib_scale(ib_point(-a.y.x, a.x.x), factor)};
  return ib_affine_through(inverse, a.shift, ib_point(0, 0));
}

static void transform_corners(IbAffine a, IbRect rect, IbPoint corners[4]) {
  for (int i = 0; i < 4; i++)
    corners[i] = ib_affine_apply(
        a, ib_point(rect.x + (i & 1 ? rect.width : 0), rect.y + (i & 2 ? rect.height : 0)));
}

gboolean ib_affine_keeps_grid(IbAffine a, IbRect rect) {
  IbPoint corner = ib_point(rect.x, rect.y), offset = ib_sub(ib_affine_apply(a, corner), corner);
  return ib_affine_distance(a, ib_affine_shift(ib_point(roundf(offset.x), roundf(offset.y))),
                            rect) < 0.01f;
}

IbRect ib_affine_bounds(IbAffine a, IbRect rect, float margin) {
  IbPoint corners[4];
  transform_corners(a, rect, corners);
  return ib_rect_around(corners, 4, margin);
}

float ib_affine_distance(IbAffine a, IbAffine b, IbRect rect) {
  IbPoint first[4], second[4];
  transform_corners(a, rect, first);
  transform_corners(b, rect, second);
  float max_distance = 0;
  for (int i = 0; i < 4; i++)
    max_distance = MAX(max_distance, ib_distance(first[i], second[i]));
  return max_distance;
}

IbLine *ib_line_mapped(const IbLine *line, IbAffine a) {
  IbLine *mapped = ib_line_copy(line);
  for (guint i = 0; i < line->n; i++)
    mapped->points[i] = ib_affine_apply(a, line->points[i]);
  return mapped;
}

IbAffine ib_affine_between_boxes(IbBox from, IbBox to, IbPoint signs) {
  IbPoint factors =
      glms_vec2_div(glms_vec2_adds(ib_box_size(to), 0.1f), glms_vec2_adds(ib_box_size(from), 0.1f));
  IbAffine stretch = {.x = ib_point(signs.x * factors.x, 0), .y = ib_point(0, signs.y * factors.y)};
  return ib_affine_through(stretch, ib_lerp(from.low, from.high, 0.5f),
                           ib_lerp(to.low, to.high, 0.5f));
}

gboolean ib_affine_is_identity(IbAffine a) {
  return ib_affine_distance(a, ib_affine_identity(), (IbRect){0, 0, 1000, 1000}) <= 0.01f;
}
