/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/frame-stream.h"

#include <string.h>

/* Pixels. Small enough to follow a sprite closely, and large enough for patches to be few. */
#define TILE 32

/* Bytes for each pixel: a film's three frames, and what a GIF's cutter keeps beside them. */
#define HELD 28

const Babl *ib_film_format(void) {
  return babl_format("R'G'B'A u8");
}

static gboolean is_soft(const IbPixels *pixels, int x, int y) {
  guint8 alpha = ib_pixels_at(pixels, x, y)[3];
  return alpha > 0 && alpha < 255;
}

static void lay_on_matte(IbPixels *pixels, IbColor matte) {
  if (matte.a == 0)
    return;
  IbColor ground = ib_color_scale(matte, 1 / matte.a);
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
        colors[i] = ib_color_over(colors[i], ground);
      ib_pixels_set(pixels, x, y, n, colors);
    }
}

IbFilm *ib_film_new(const IbPlan *plan, const IbStage *stage, guint threads, IbColor matte) {
  const Babl *format = ib_film_format();
  IbFilm *film = g_new0(IbFilm, 1);
  film->timing = ib_plan_timing(plan);
  film->length = film->timing->frames->len;
  film->pipeline =
      ib_pipeline_new(plan, stage, NULL, (IbPipelineOptions){threads, TILE, TILE, format, HELD});
  film->matte = matte;
  film->frame = ib_pixels_new(stage->rect, format);
  film->before = ib_pixels_new(stage->rect, format);
  film->empty =
      stage->empty ? ib_pixels_convert(stage->empty, format) : ib_pixels_new(stage->rect, format);
  lay_on_matte(film->empty, matte);
  film->drawn = stage->rect;
  return film;
}

void ib_film_free(IbFilm *film) {
  ib_pipeline_free(film->pipeline);
  ib_pixels_unref(film->frame);
  ib_pixels_unref(film->before);
  ib_pixels_unref(film->empty);
  g_free(film);
}

static void copy_area(const IbPixels *from, IbRect area, IbPixels *to) {
  for (int y = area.y; y < area.y + area.height; y++)
    memcpy(ib_pixels_at(to, area.x, y), ib_pixels_at(from, area.x, y), area.width * to->pixel_size);
}

gboolean ib_film_next(IbFilm *film) {
  g_autoptr(IbRendered) rendered = ib_pipeline_next(film->pipeline);
  if (!rendered)
    return FALSE;
  film->index = film->played++;
  film->delay = ib_timing_frame(film->timing, film->index)->delay;
  copy_area(film->frame, film->changed, film->before);
  copy_area(film->empty, film->drawn, film->frame);

  IbRect drawn = {0};
  for (guint i = 0; i < rendered->patches->len; i++) {
    IbPixels *patch = rendered->patches->pdata[i];
    lay_on_matte(patch, film->matte);
    ib_pixels_paste(film->frame, patch);
    drawn = ib_rect_union(drawn, patch->rect);
  }
  film->changed = ib_rect_union(film->drawn, drawn);
  film->drawn = drawn;
  return TRUE;
}
