/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/flat-figures.h"

void draw_shape(IbLayer *layer, IbRect rect, IbColor color, Manner manner) {
  paint(layer, rect, manner == PLAIN ? color : ink);
  paint(layer, ib_rect_grow(rect, -2), manner == LINES ? none : color);
}

IbSnapshot *flat_figure(Manner manner) {
  IbSnapshot *image = new_image();
  IbLayer *layer = add_painted(image, "a", ib_rect_union(BODY, ARM), none);
  draw_shape(layer, BODY, red, manner);
  draw_shape(layer, ARM, blue, manner);
  add_bones(image, "a", SPINE, HANGING);
  return image;
}

IbPixels *last_frame(IbSnapshot *image) {
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  return render(animation, 1);
}

guint count_color(const IbPixels *frame, IbRect area, IbColor color) {
  guint count = 0;
  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      count += ib_color_distance(color_at(frame, x, y), color) < 0.2f;
  return count;
}
