/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/frame-stream.h"

#include <string.h>

/* A tile's side in pixels: small enough to follow a sprite closely, and large enough for patches to
 * be few. */
#define TILE 32

/* Bytes for each pixel: the stream's three frames, and the buffers of a GIF's frame differ. */
#define HELD 28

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

IbFrameStream *ib_frame_stream_new(const IbPlan *plan, const IbBackground *background,
                                   guint threads, IbColor matte) {
  const Babl *format = ib_frame_stream_format();
  IbFrameStream *stream = g_new0(IbFrameStream, 1);
  stream->timing = ib_plan_timing(plan);
  stream->length = stream->timing->frames->len;
  stream->pipeline = ib_pipeline_new(plan, background, NULL,
                                     (IbPipelineOptions){threads, TILE, TILE, format, HELD, FALSE});
  stream->matte = matte;
  stream->frame = ib_pixels_new(background->rect, format);
  stream->before = ib_pixels_new(background->rect, format);
  stream->empty = background->empty ? ib_pixels_convert(background->empty, format)
                                    : ib_pixels_new(background->rect, format);
  composite_on_matte(stream->empty, matte);
  stream->drawn = background->rect;
  return stream;
}

void ib_frame_stream_free(IbFrameStream *stream) {
  ib_pipeline_free(stream->pipeline);
  ib_pixels_unref(stream->frame);
  ib_pixels_unref(stream->before);
  ib_pixels_unref(stream->empty);
  g_free(stream);
}

static void copy_area(const IbPixels *from, IbRect area, IbPixels *to) {
  for (int y = area.y; y < area.y + area.height; y++)
    memcpy(ib_pixels_at(to, area.x, y), ib_pixels_at(from, area.x, y), area.width * to->pixel_size);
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
    IbPixels *patch = rendered->patches->pdata[i];
    composite_on_matte(patch, stream->matte);
    ib_pixels_paste(stream->frame, patch);
    drawn = ib_rect_union(drawn, patch->rect);
  }
  stream->changed = ib_rect_union(stream->drawn, drawn);
  stream->drawn = drawn;
  return TRUE;
}
