/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/frame-stream.h"

#include <string.h>

/* A tile's side in pixels: small enough to follow a sprite closely, and large enough for patches to
 * be few. */
#define TILE 32

/* Bytes for each pixel: the stream's three frames, and the buffers of a GIF's encoder. */
#define HELD 31

const Babl *ib_frame_stream_format(void) {
  return babl_format("R'G'B'A u8");
}

static gboolean is_soft(const IbPixels *pixels, int x, int y) {
  guint8 alpha = ib_pixels_at(pixels, x, y)[3];
  return alpha > 0 && alpha < 255;
}

static void composite_on_matte(IbPixels *pixels, IbColor matte) {
  if (matte.a == 0)
    return;
  IbColor opaque = ib_color_scale(matte, 1 / matte.a);
  IbRect rect = pixels->rect;
  g_autofree IbColor *colors = g_new(IbColor, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x, n = 0; x < rect.x + rect.width; x += n + 1) {
      for (n = 0; x + n < rect.x + rect.width && is_soft(pixels, x + n, y);)
        n++;
      if (n == 0)
        continue;
      ib_pixels_get(pixels, x, y, n, colors);
      for (int i = 0; i < n; i++)
        colors[i] = ib_color_over(colors[i], opaque);
      ib_pixels_set(pixels, x, y, n, colors);
    }
}

static int whole_factor(const IbPlan *plan, double scale) {
  return ib_plan_stills(plan)->is_pixel_art && scale >= 1 ? (int)lround(scale) : 0;
}

IbRect ib_frame_stream_size(const IbPlan *plan, double scale) {
  IbRect canvas = ib_plan_stills(plan)->canvas;
  double factor = whole_factor(plan, scale) ? whole_factor(plan, scale) : scale;
  return (IbRect){0, 0, MAX((int)lround(canvas.width * factor), 1),
                  MAX((int)lround(canvas.height * factor), 1)};
}

/* Returns a new reference to the pixels as they go into the frames. It may change them. */
static IbPixels *finish(const IbFrameStream *stream, IbPixels *pixels) {
  composite_on_matte(pixels, stream->matte);
  int factor = stream->factor;
  if (factor == 1)
    return ib_pixels_ref(pixels);
  IbRect from = pixels->rect,
         to = {from.x * factor, from.y * factor, from.width * factor, from.height * factor};
  IbPixels *large = ib_pixels_new(to, pixels->format);
  for (int y = to.y; y < to.y + to.height; y++)
    for (int x = to.x; x < to.x + to.width; x++)
      memcpy(ib_pixels_at(large, x, y), ib_pixels_at(pixels, x / factor, y / factor), 4);
  return large;
}

IbFrameStream *ib_frame_stream_new(const IbPlan *plan, double scale, guint threads, IbColor matte) {
  const Babl *format = ib_frame_stream_format();
  const IbStills *stills = ib_plan_stills(plan);
  IbRect size = ib_frame_stream_size(plan, scale);
  IbFrameStream *stream = g_new0(IbFrameStream, 1);
  stream->timing = ib_plan_timing(plan);
  stream->length = stream->timing->frames->len;
  stream->factor = MAX(whole_factor(plan, scale), 1);
  const IbBackground *background = stream->background =
      ib_background_new_sized(stills, stream->factor > 1 ? stills->canvas : size);
  stream->pipeline = ib_pipeline_new(plan, background, NULL,
                                     (IbPipelineOptions){threads, TILE, TILE, format, HELD, FALSE});
  stream->matte = matte;
  stream->frame = ib_pixels_new(size, format);
  stream->before = ib_pixels_new(size, format);
  g_autoptr(IbPixels) empty = background->empty ? ib_pixels_convert(background->empty, format)
                                                : ib_pixels_new(background->rect, format);
  stream->empty = finish(stream, empty);
  stream->drawn = size;
  return stream;
}

void ib_frame_stream_free(IbFrameStream *stream) {
  ib_pipeline_free(stream->pipeline);
  ib_background_free(stream->background);
  ib_pixels_unref(stream->frame);
  ib_pixels_unref(stream->before);
  ib_pixels_unref(stream->empty);
  g_free(stream);
}

static void copy_area(const IbPixels *from, IbRect area, IbPixels *to) {
  for (int y = area.y; y < area.y + area.height; y++)
    memcpy(ib_pixels_at(to, area.x, y), ib_pixels_at(from, area.x, y), area.width * to->pixel_size);
}

static IbRect find_changes(const IbFrameStream *stream, IbRect area) {
  IbRect bounds = {0};
  for (int y = area.y; y < area.y + area.height; y++) {
    const guint8 *old = ib_pixels_at(stream->before, 0, y),
                 *new = ib_pixels_at(stream->frame, 0, y);
    int x = area.x, end = area.x + area.width;
    while (x < end && memcmp(old + 4 * x, new + 4 * x, 4) == 0)
      x++;
    while (x < end && memcmp(old + 4 * (end - 1), new + 4 * (end - 1), 4) == 0)
      end--;
    bounds = ib_rect_union(bounds, (IbRect){x, y, end - x, 1});
  }
  return bounds;
}

gboolean ib_frame_stream_next(IbFrameStream *stream) {
  g_autoptr(IbRendered) rendered = ib_pipeline_next(stream->pipeline);
  if (!rendered)
    return FALSE;
  stream->index = stream->played++;
  stream->delay = ib_timing_frame(stream->timing, stream->index)->delay;
  copy_area(stream->frame, stream->changed, stream->before);
  copy_area(stream->empty, stream->drawn, stream->frame);

  IbRect drawn = {0};
  for (guint i = 0; i < rendered->patches->len; i++) {
    g_autoptr(IbPixels) patch = finish(stream, rendered->patches->pdata[i]);
    ib_pixels_paste(stream->frame, patch);
    drawn = ib_rect_union(drawn, patch->rect);
  }
  stream->changed = find_changes(stream, ib_rect_union(stream->drawn, drawn));
  stream->drawn = drawn;
  return TRUE;
}
