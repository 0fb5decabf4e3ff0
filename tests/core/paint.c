/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/paint.h"

#include "core/image/moments.h"

#define SAMPLES 3
#define REACH 110

IbColor badge(IbPoint p) {
  /* This brings its centroid to the origin. */
  p = ib_add(p, P(-20 / 3.0f, -5));
  if (p.x < -40 || p.x > 40 || p.y < -30 || p.y > 30 || (p.x > 0 && p.y > 0))
    return (IbColor){0};
  if (ib_distance(p, P(-20, 12)) < 9)
    return white;
  return p.x > 15 ? blue : red;
}

IbColor ball(IbPoint p) {
  return ib_norm(p) < 20 ? blue : (IbColor){0};
}

IbColor plank(IbPoint p) {
  if (p.x < -8 || p.x > 100 || fabsf(p.y) > 8)
    return (IbColor){0};
  return ib_distance(p, P(88, 2)) < 4 ? black : green;
}

static float waves(IbPoint p, float seed) {
  float sum = 0;
  for (int i = 1; i <= 4; i++)
    sum += sinf(ib_dot(p, ib_polar(0.011f * i * i, seed * i * i)) + seed * i);
  return 0.5f + sum / 8;
}

IbColor photo(IbPoint p) {
  return (IbColor){waves(p, 1.3f), waves(p, 2.9f), waves(p, 4.1f), 1};
}

IbAffine placed(float across, float down, float degrees, IbPoint at) {
  return (IbAffine){ib_scale(TURN(degrees), across),
                    ib_scale(ib_perpendicular(TURN(degrees)), down), at};
}

IbLayer *paint_on(IbSnapshot *image, IbLayer *layer, Shader shader, IbAffine place,
                  gboolean is_cut) {
  IbRect area = shader == photo
                    ? ib_rect_grow(image->canvas, 100)
                    : ib_affine_bounds(place, (IbRect){-REACH, -REACH, 2 * REACH, 2 * REACH}, 0);
  area = is_cut ? ib_rect_intersect(area, image->canvas) : area;
  g_autoptr(IbPixels) before = layer->picture.pixels;
  g_autoptr(IbPixels) pixels =
      ib_pixels_new(before ? ib_rect_union(area, before->rect) : area, image->format);
  if (before)
    ib_pixels_paste(pixels, before);

  IbAffine back = ib_affine_invert(place);
  int samples = shader == photo ? 1 : SAMPLES;
  g_autofree IbColor *row = g_new(IbColor, area.width);
  for (int y = area.y; y < area.y + area.height; y++) {
    ib_pixels_get(pixels, area.x, y, area.width, row);
    for (int x = 0; x < area.width; x++) {
      IbColor sum = {0};
      for (int down = 0; down < samples; down++)
        for (int across = 0; across < samples; across++)
          sum = ib_color_add(sum,
                             shader(ib_affine_apply(back, P(area.x + x + (across + 0.5f) / samples,
                                                            y + (down + 0.5f) / samples))));
      row[x] = ib_color_over(ib_color_scale(sum, 1.0f / (samples * samples)), row[x]);
    }
    ib_pixels_set(pixels, area.x, y, area.width, row);
  }
  layer->picture.pixels = ib_pixels_trim(pixels);
  return layer;
}

IbSnapshot *pictures_of(Shader shader, const IbAffine *places, guint n) {
  IbSnapshot *image = new_image();
  for (guint i = 0; i < n; i++) {
    g_autofree char *name = g_strdup_printf("%c (key)", 'a' + i);
    add_picture(image, name, shader, places[i]);
  }
  return image;
}

float frame_error(const IbAnimation *animation, double position, const IbLayer *wanted) {
  g_autoptr(IbPixels) frame = render(animation, position);
  g_autofree IbColor *got = ib_pixels_colors(frame, frame->rect);
  g_autofree IbColor *right = ib_pixels_colors(wanted->picture.pixels, frame->rect);
  double sum = 0, count = 0;
  for (gsize i = 0; i < ib_rect_area(frame->rect); i++)
    if (got[i].a + right[i].a > 0) {
      sum += ib_color_distance(got[i], right[i]);
      count++;
    }
  return sum / count;
}

float picture_error(const IbAnimation *animation, double position, Shader shader, IbAffine place) {
  g_autoptr(IbSnapshot) image = new_image();
  return frame_error(animation, position, add_picture(image, "wanted", shader, place));
}

IbPoint balance_at(const IbAnimation *animation, double position) {
  g_autoptr(IbPixels) frame = render(animation, position);
  g_autofree IbColor *colors = ib_pixels_colors(frame, frame->rect);
  IbMoments moments = {0};
  for (int y = 0; y < frame->rect.height; y++)
    ib_moments_add_row(&moments, 0, y, frame->rect.width,
                       colors + ib_rect_index(frame->rect, 0, y));
  return ib_moments_centre(&moments);
}
