/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/staging.h"

#include "core/render/painter.h"

IbLayer *add_block(IbSnapshot *image, const char *name, IbColor color, IbPoint centre) {
  return add_painted(image, name, (IbRect){(int)centre.x - 10, (int)centre.y - 10, 20, 20}, color);
}

IbAnimation *play(IbSnapshot *image, const char *tracks) {
  g_autofree char *members = g_strdup_printf("'tracks': [%s]", tracks);
  set_document(image, members);
  return animate(image, NULL);
}

guint count_frames(const IbAnimation *animation) {
  return ib_plan_timing(animation->plan)->frames->len;
}

IbPixels *render_frame(const IbAnimation *animation, guint index) {
  g_assert_cmpuint(index, <, count_frames(animation));
  g_autoptr(IbBackground) background = ib_background_new(ib_plan_stills(animation->plan));
  g_autoptr(IbPainter) painter = ib_painter_new(background, 64, 64);
  g_autoptr(IbDrawList) list = ib_plan_frame(animation->plan, index);
  return ib_painter_frame(painter, list);
}

IbPoint find_color(const IbAnimation *animation, guint index, IbColor color) {
  g_autoptr(IbPixels) frame = render_frame(animation, index);
  g_autofree IbColor *colors = ib_pixels_colors(frame, frame->rect);
  double mass = 0, across = 0, down = 0;
  for (int y = 0; y < frame->rect.height; y++)
    for (int x = 0; x < frame->rect.width; x++) {
      IbColor own = colors[ib_rect_index(frame->rect, x, y)];
      double weight =
          own.a > 0 && ib_color_distance(ib_color_scale(own, 1 / own.a), color) < 0.2f ? own.a : 0;
      mass += weight;
      across += weight * (x + 0.5);
      down += weight * (y + 0.5);
    }
  return mass > 0 ? P(across / mass, down / mass) : NOWHERE;
}
