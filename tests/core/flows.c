/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/flows.h"

#include "core/render/sprite.h"

static IbPixels *pixels_new(IbRect rect) {
  return ib_pixels_new(rect, babl_format("R'G'B'A u8"));
}

IbPixels *inked(Art *art, float width) {
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)ib_line_free);
  IbRect rect = {0};
  for (guint i = 0; i < art->len; i++) {
    IbLine *line = ib_curve_flatten(art->pdata[i], IB_FLATNESS);
    rect = ib_rect_union(rect, ib_rect_around(line->points, line->n, width));
    g_ptr_array_add(lines, line);
  }
  g_ptr_array_unref(art);

  g_autoptr(IbCoverage) coverage = ib_coverage_new(rect);
  for (guint i = 0; i < lines->len; i++)
    ib_coverage_stroke(coverage, lines->pdata[i], &(IbPen){.width = width}, NULL, 1);
  g_autoptr(IbPixels) pixels = pixels_new(rect);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      ib_pixels_at(pixels, x, y)[3] = *ib_coverage_pixel(coverage, x, y);
  return ib_pixels_trim(pixels);
}

static guint scramble(guint x, guint y, guint seed) {
  guint hash = x * 374761393u + y * 668265263u + seed * 2246822519u;
  hash = (hash ^ hash >> 13) * 1274126177u;
  return hash ^ hash >> 16;
}

IbPixels *landscape(IbRect rect, IbPoint shift, guint seed) {
  IbPixels *pixels = pixels_new(rect);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      guint8 *pixel = ib_pixels_at(pixels, x, y);
      for (int octave = 1; octave <= 4; octave++) {
        guint hash =
            scramble((x - (int)shift.x) >> octave, (y - (int)shift.y) >> octave, seed + octave);
        for (int channel = 0; channel < 3; channel++)
          pixel[channel] += (hash >> 8 * channel) % 64;
      }
      pixel[3] = 255;
    }
  return pixels;
}

void paint_ball(IbPixels *pixels, IbPoint centre, float radius) {
  IbRect rect = ib_rect_intersect(ib_rect_around(&centre, 1, radius), pixels->rect);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      IbPoint at = ib_scale(ib_sub(P(x + 0.5f, y + 0.5f), centre), 1 / radius);
      if (ib_norm(at) < 1)
        ib_pixels_set(pixels, x, y, 1, ib_distance(at, P(0.3f, -0.3f)) < 0.3f ? &white : &red);
    }
}

Gap *gap_new(IbRect canvas, IbPixels *first, IbPixels *second, const GArray *guides) {
  Gap *gap = g_new0(Gap, 1);
  gap->canvas = canvas;
  for (int side = 0; side < 2; side++) {
    g_autoptr(IbPixels) whole = side ? second : first;
    g_autoptr(IbPixels) pixels = whole ? ib_pixels_trim(whole) : NULL;
    if (pixels)
      gap->textures[side] = ib_texture_new(pixels, ib_cuts_by(canvas, pixels->rect));
  }
  gap->flow = ib_flow_new((const IbTexture *[]){gap->textures[0], gap->textures[1]},
                          guides ? (IbGuide *)guides->data : NULL, guides ? guides->len : 0);
  return gap;
}

void gap_free(Gap *gap) {
  ib_flow_free(gap->flow);
  ib_texture_free(gap->textures[0]);
  ib_texture_free(gap->textures[1]);
  g_free(gap);
}

IbSprite sprite_at(const Gap *gap, float t) {
  IbAffine carry = ib_flow_global_motion(gap->flow);
  IbRect rect = gap->textures[0]->pixels->rect;
  IbPoint centre = P(rect.x + rect.width / 2.0f, rect.y + rect.height / 2.0f);
  IbAffine place = ib_affine_of(
      ib_similarity_through(ib_polar(powf(ib_norm(carry.x), t), ib_angle(carry.x) * t), centre,
                            ib_lerp(centre, ib_affine_apply(carry, centre), t)));
  return (IbSprite){.sources = {{gap->textures[0], place, .opacity = 1 - ib_clamp01(t)},
                                {gap->textures[1], ib_affine_then(ib_affine_invert(carry), place),
                                 .opacity = ib_clamp01(t)}},
                    .flow = gap->flow,
                    .t = t,
                    .guides = gap->guides};
}

IbRaster *frame_at(const Gap *gap, float t) {
  g_autoptr(IbCanvas) canvas = ib_canvas_new(gap->canvas, NULL);
  IbSprite sprite = sprite_at(gap, t);
  sprite.motion = sprite.sources[0].transform;
  ib_render_sprite(&sprite, gap->pixel_art, canvas);
  IbRaster *frame = ib_raster_new(gap->canvas);
  for (int y = 0; y < gap->canvas.height; y++)
    memcpy(ib_raster_at(frame, 0, y), ib_canvas_touch(canvas, 0, y, gap->canvas.width),
           gap->canvas.width * sizeof(IbColor));
  return frame;
}
