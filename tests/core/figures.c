/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/figures.h"

IbPoint heading(float length, float degrees) {
  return ib_polar(length, glm_rad(degrees));
}

IbCurve *arm(float upper, float fore) {
  IbPoint elbow = ib_add(SHOULDER, heading(100, upper));
  return OPEN(SHOULDER, elbow, ib_add(elbow, heading(100, upper + fore)));
}

IbPath *add_bones_of(IbSnapshot *image, const char *layer, IbCurve *const *chains) {
  g_autofree char *name = g_strconcat(layer, ": bones", NULL);
  return add_path_of(image, name, chains);
}

IbSnapshot *painted_arm(void) {
  IbSnapshot *image = new_image();
  add_painted(image, "a", (IbRect){100, 190, 200, 20}, red);
  add_bones(image, "a", arm(0, 0));
  return image;
}

IbLayer *paint(IbLayer *layer, IbRect rect, IbColor color) {
  g_assert_true(ib_rect_covers(layer->picture.pixels->rect, rect));
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      ib_pixels_set(layer->picture.pixels, x, y, 1, &color);
  return layer;
}

IbBone bone_at(const IbAnimation *animation, double position, guint index) {
  g_autoptr(IbDrawing) drawing = drawing_at(animation, position);
  g_assert_cmpuint(index, <, drawing->bones->len);
  return g_array_index(drawing->bones, IbBone, index);
}

IbColor color_near(const IbPixels *pixels, IbPoint point) {
  return color_at(pixels, (int)floorf(point.x), (int)floorf(point.y));
}

int most_changed(const IbPixels *a, const IbPixels *b, IbRect area) {
  int most = 0;
  for (int y = area.y; y < area.y + area.height; y++)
    for (gsize i = 0; i < area.width * a->pixel_size; i++)
      most = MAX(most, abs(ib_pixels_at(a, area.x, y)[i] - ib_pixels_at(b, area.x, y)[i]));
  return most;
}
