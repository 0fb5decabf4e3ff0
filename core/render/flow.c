/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/flow.h"

#include "core/render/sampler.h"

void ib_render_flow(const IbSprite *sprite, gboolean pixel_art, IbCanvas *canvas) {
  const IbFace *face = &sprite->faces[sprite->faces[1].texture && sprite->t > 0.5f];
  IbSampler sampler = ib_sampler_new(face->texture, face->place, pixel_art);
  IbAffine back = ib_affine_invert(face->place);
  IbRect rect = ib_rect_intersect(ib_affine_bounds(face->place, face->texture->pixels->rect, 2),
                                  canvas->rect);
  if (ib_rect_is_empty(rect))
    return;
  g_autofree IbColor *row = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    ib_sample_row(&sampler, ib_affine_apply(back, ib_point(rect.x + 0.5f, y + 0.5f)), back.x,
                  rect.width, row);
    ib_blend_row(row, sprite->faces[0].opacity + sprite->faces[1].opacity, sprite->blend,
                 rect.width, ib_canvas_touch(canvas, rect.x, y, rect.width));
  }
}
