/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/canvas.h"

#include <string.h>

IbCanvas *ib_canvas_new(IbRect rect, IbBackdrop *backdrop) {
  IbCanvas *canvas = g_new(IbCanvas, 1);
  canvas->rect = rect;
  canvas->backdrop = backdrop;
  canvas->colors = g_new(IbColor, ib_rect_area(rect));
  canvas->cells_across = (rect.width + IB_CELL - 1) / IB_CELL;
  canvas->touched = g_malloc0_n(rect.height, canvas->cells_across);
  return canvas;
}

void ib_canvas_free(IbCanvas *canvas) {
  g_free(canvas->colors);
  g_free(canvas->touched);
  g_free(canvas);
}

void ib_canvas_reset(IbCanvas *canvas) {
  memset(canvas->touched, 0, (gsize)canvas->rect.height * canvas->cells_across);
}

void ib_canvas_fill(IbCanvas *canvas, IbColor color) {
  memset(canvas->touched, TRUE, (gsize)canvas->rect.height * canvas->cells_across);
  for (gsize i = 0; i < ib_rect_area(canvas->rect); i++)
    canvas->colors[i] = color;
}

IbColor *ib_canvas_touch(IbCanvas *canvas, int x, int y, int n) {
  guint8 *touched = canvas->touched + (gsize)y * canvas->cells_across;
  for (int cell = x / IB_CELL; cell * IB_CELL < x + n; cell++) {
    if (touched[cell])
      continue;
    touched[cell] = TRUE;
    gsize first = ib_rect_index(canvas->rect, cell * IB_CELL, y);
    int count = MIN(IB_CELL, canvas->rect.width - cell * IB_CELL);
    static const IbColor clear[IB_CELL];
    const IbColor *initial =
        canvas->backdrop ? ib_backdrop_at(canvas->backdrop, cell * IB_CELL, y) : clear;
    /* The compiler inlines a copy of constant size. */
    if (count == IB_CELL)
      memcpy(canvas->colors + first, initial, sizeof clear);
    else
      memcpy(canvas->colors + first, initial, count * sizeof *initial);
  }
  return canvas->colors + ib_rect_index(canvas->rect, x, y);
}

IbColor *ib_canvas_overwrite(IbCanvas *canvas, int x, int y, int n) {
  /* Only the cells at the two ends can keep some of their pixels. */
  if (x % IB_CELL != 0)
    ib_canvas_touch(canvas, x, y, 1);
  if ((x + n) % IB_CELL != 0)
    ib_canvas_touch(canvas, x + n - 1, y, 1);
  memset(canvas->touched + (gsize)y * canvas->cells_across + x / IB_CELL, TRUE,
         (x + n - 1) / IB_CELL - x / IB_CELL + 1);
  return canvas->colors + ib_rect_index(canvas->rect, x, y);
}

gboolean ib_canvas_next_run(const IbCanvas *canvas, int y, int end, IbRun *run) {
  const guint8 *touched = canvas->touched + (gsize)y * canvas->cells_across;
  int x = run->x + run->n;
  while (x < end && !touched[x / IB_CELL])
    x += IB_CELL;
  run->x = x;
  while (x < end && touched[x / IB_CELL])
    x += IB_CELL;
  run->n = MIN(x, end) - run->x;
  return run->n > 0;
}

static gboolean is_uncovered(const guint8 *cover, int n) {
  static const guint8 zeros[IB_CELL];
  return n == IB_CELL ? memcmp(cover, zeros, IB_CELL) == 0 : memcmp(cover, zeros, n) == 0;
}

void ib_canvas_paint(IbCanvas *canvas, const IbCoverage *coverage, IbColor color) {
  IbRect rect = ib_rect_intersect(coverage->rect, canvas->rect);
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x, n; x < rect.x + rect.width; x += n) {
      n = MIN(IB_CELL - x % IB_CELL, rect.x + rect.width - x);
      const guint8 *cover = ib_coverage_pixel(coverage, x, y);
      if (is_uncovered(cover, n))
        continue;
      IbColor *pixels = ib_canvas_touch(canvas, x, y, n);
      for (int i = 0; i < n; i++)
        pixels[i] = ib_color_over(ib_color_scale(color, cover[i] * (1 / 255.0f)), pixels[i]);
    }
}

void ib_canvas_add(IbCanvas *canvas, const IbCanvas *layer, float opacity) {
  for (int y = 0; y < layer->rect.height; y++)
    for (IbRun run = {0}; ib_canvas_next_run(layer, y, layer->rect.width, &run);) {
      const IbColor *colors = layer->colors + ib_rect_index(layer->rect, run.x, y);
      IbColor *sum = ib_canvas_touch(canvas, run.x, y, run.n);
      for (int i = 0; i < run.n; i++)
        sum[i] = ib_color_add(sum[i], ib_color_scale(colors[i], opacity));
    }
}

static void touch_all(IbCanvas *canvas) {
  for (int y = 0; y < canvas->rect.height; y++)
    ib_canvas_touch(canvas, 0, y, canvas->rect.width);
}

void ib_canvas_merge(IbCanvas *canvas, IbCanvas *layer, float opacity, IbBlend blend) {
  if (!ib_blend_keeps_backdrop(blend))
    touch_all(layer);
  for (int y = 0; y < layer->rect.height; y++)
    for (IbRun run = {0}; ib_canvas_next_run(layer, y, layer->rect.width, &run);)
      ib_blend_row(layer->colors + ib_rect_index(layer->rect, run.x, y), opacity, blend,
                   (IbRect){run.x, y, run.n, 1}, ib_canvas_touch(canvas, run.x, y, run.n));
}

void ib_canvas_copy(IbCanvas *canvas, const IbCanvas *source) {
  canvas->backdrop = source->backdrop;
  memcpy(canvas->touched, source->touched, (gsize)canvas->rect.height * canvas->cells_across);
  for (int y = 0; y < source->rect.height; y++)
    for (IbRun run = {0}; ib_canvas_next_run(source, y, source->rect.width, &run);) {
      gsize first = ib_rect_index(source->rect, run.x, y);
      memcpy(canvas->colors + first, source->colors + first, run.n * sizeof(IbColor));
    }
}

void ib_canvas_filter(IbCanvas *canvas, const GArray *filters, IbAffine view) {
  touch_all(canvas);
  ib_filters_run(filters, &(IbRaster){canvas->rect, canvas->colors}, view);
}

/* Forgets the cells of `layer` that the mask hides because nothing was drawn on it there. */
static void crop_to_mask(IbCanvas *layer, IbCanvasMask mask) {
  gsize cells =
      mask.canvas && !mask.is_inverted ? (gsize)layer->rect.height * layer->cells_across : 0;
  for (gsize i = 0; i < cells; i++)
    layer->touched[i] &= mask.canvas->touched[i];
}

static void read_shares(IbCanvasMask mask, float opacity, IbRun run, int y, float *shares) {
  const IbColor *colors = mask.canvas ? ib_canvas_touch(mask.canvas, run.x, y, run.n) : NULL;
  for (int i = 0; i < run.n; i++) {
    float alpha = colors ? ib_clamp01(colors[i].a) : 1;
    shares[i] = opacity * (mask.is_inverted ? 1 - alpha : alpha);
  }
}

void ib_canvas_mask(IbCanvas *layer, IbCanvasMask mask) {
  g_autofree float *shares = g_new(float, layer->rect.width);
  crop_to_mask(layer, mask);
  for (int y = 0; y < layer->rect.height; y++)
    for (IbRun run = {0}; ib_canvas_next_run(layer, y, layer->rect.width, &run);) {
      IbColor *colors = layer->colors + ib_rect_index(layer->rect, run.x, y);
      read_shares(mask, 1, run, y, shares);
      for (int i = 0; i < run.n; i++)
        colors[i] = ib_color_scale(colors[i], shares[i]);
    }
}

void ib_canvas_mix(IbCanvas *canvas, IbCanvas *changed, float opacity, IbCanvasMask mask,
                   IbBlend blend) {
  g_autofree float *shares = g_new(float, canvas->rect.width);
  crop_to_mask(changed, mask);
  for (int y = 0; y < canvas->rect.height; y++)
    for (IbRun run = {0}; ib_canvas_next_run(changed, y, canvas->rect.width, &run);) {
      read_shares(mask, opacity, run, y, shares);
      ib_mix_row(changed->colors + ib_rect_index(canvas->rect, run.x, y), shares, blend, run.n,
                 ib_canvas_touch(canvas, run.x, y, run.n));
    }
}

void ib_canvas_merge_at(IbCanvas *canvas, const IbCanvas *layer, int x, int y, float opacity) {
  for (int row = MAX(-y, 0); row < MIN(layer->rect.height, canvas->rect.height - y); row++)
    for (IbRun run = {0}; ib_canvas_next_run(layer, row, layer->rect.width, &run);) {
      IbRect part = ib_rect_intersect((IbRect){x + run.x, y + row, run.n, 1}, canvas->rect);
      if (!ib_rect_is_empty(part))
        ib_over_row(layer->colors + ib_rect_index(layer->rect, part.x - x, row), opacity,
                    part.width, ib_canvas_touch(canvas, part.x, part.y, part.width));
    }
}

IbTexture *ib_canvas_to_texture(const IbCanvas *canvas, int x, int y, IbCuts cuts) {
  g_autoptr(IbPixels) pixels = ib_pixels_new(
      (IbRect){x, y, canvas->rect.width, canvas->rect.height}, babl_format("RaGaBaA float"));
  for (int row = 0; row < canvas->rect.height; row++)
    for (IbRun run = {0}; ib_canvas_next_run(canvas, row, canvas->rect.width, &run);)
      ib_pixels_set(pixels, x + run.x, y + row, run.n,
                    canvas->colors + ib_rect_index(canvas->rect, run.x, row));
  return ib_texture_new(pixels, cuts);
}
