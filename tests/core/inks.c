/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/inks.h"

#include "core/render/strokes.h"
#include "tests/core/classifications.h"

IbStyle pen(IbColor color, float width) {
  return (IbStyle){.color = color, .pen.width = width};
}

void ink_with(IbSnapshot *image, IbLayer *layer, const IbPath *path, IbStyle style,
              gboolean tapers) {
  g_autoptr(IbDrawing) drawing = ib_drawing_new();
  for (guint i = 0; i < path->curves->len; i++) {
    IbDrawnStroke drawn = {.line = ib_curve_flatten(path->curves->pdata[i], IB_FLATNESS),
                           .style = style,
                           .opacity = 1,
                           .shape = path};
    g_autoptr(IbMeasure) measure = ib_measure_new(drawn.line);
    drawn.pressure = tapers ? g_new(float, drawn.line->n) : NULL;
    for (guint p = 0; tapers && p < drawn.line->n; p++)
      drawn.pressure[p] = measure->places[p];
    g_array_append_val(drawing->strokes, drawn);
  }

  IbRect all = image->canvas;
  g_autoptr(IbPixels) old = g_steal_pointer(&layer->picture.pixels);
  IbPicture under = {old, 1, IB_BLEND_NORMAL};
  IbBackdrop *ground = ib_backdrop_new(all, (IbColor){0}, &under, old ? 1 : 0);
  g_autoptr(IbPixels) pixels = ib_pixels_new(all, image->format);
  IbCanvas *canvas = ib_canvas_new(all, ground);
  ib_render_strokes(drawing, canvas);
  for (int y = 0; y < all.height; y++)
    ib_pixels_set(pixels, 0, y, all.width, ib_canvas_touch(canvas, 0, y, all.width));
  ib_canvas_free(canvas);
  ib_backdrop_free(ground);
  layer->picture.pixels = ib_pixels_trim(pixels);
}

void ink(IbSnapshot *image, IbLayer *layer, const IbPath *path, IbStyle style) {
  ink_with(image, layer, path, style, FALSE);
}

IbColor shaded(int x, int y) {
  float grey = 0.65f + 0.0004f * x + 0.0002f * y;
  return (IbColor){grey, grey, 0.9f * grey, 1};
}

IbLayer *add_scan(IbSnapshot *image, const char *name) {
  IbLayer *layer = add_painted(image, name, image->canvas, white);
  for (int y = 0; y < image->canvas.height; y++)
    for (int x = 0; x < image->canvas.width; x++) {
      float grain = random_between(-0.04f, 0.04f);
      IbColor color = ib_color_add(shaded(x, y), (IbColor){grain, grain, grain, 0});
      ib_pixels_set(layer->picture.pixels, x, y, 1, &color);
    }
  return layer;
}

const IbTrackArt *read_as(IbSnapshot *image, IbDrawChoice draw) {
  IbSettings settings = ib_settings_default();
  settings.draw = draw;
  return lead_art(image, &settings);
}

const IbTrackArt *read_with_another(IbSnapshot *image) {
  add_key(image, "last", bar(10));
  return read_as(image, IB_DRAW_AUTO);
}

const IbStroke *stroke_of(const IbTrackArt *art, guint key, guint rank) {
  g_assert_cmpuint(rank, <, ib_art_key(art, key)->strokes->len);
  return ib_art_key(art, key)->strokes->pdata[rank];
}
