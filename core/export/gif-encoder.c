/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/gif-encoder.h"

#include <string.h>

#include "core/export/lzw.h"
#include "core/export/palette-picker.h"
#include "core/model/limits.h"

/* The coder's tolerance in levels: for a passing pixel that the palette cannot show exactly anyway,
 * and what each step of `lossy` adds for passing and staying pixels. */
#define UNSEEN_LEVELS 3
#define PASSING_LEVELS 0.1
#define STAYING_LEVELS 0.08

struct IbGifEncoder {
  IbRect canvas;
  gboolean repeats, is_lossy;
  int tolerances[IB_N_LEEWAYS];
  IbPalettePicker *picker;
  IbLzw *lzw;
  IbGifImageFunc emit;
  gpointer data;

  /* Each covers the canvas. An erased pixel keeps its colour in `screen`, with IB_NO_RGB added. */
  IbRgb *source; /* the last frame that was encoded */
  IbRgb *screen; /* what a player shows of that */
  guint8 *starts_clear;

  /* The image that is yet to be encoded. Outside its rectangle, the screen is right already. */
  IbGifImage pending;
};

static int tolerance_of(double levels) {
  return (int)(ib_color_error(1, 1, 1) * levels * levels);
}

static IbRgb *new_clear(gsize n) {
  IbRgb *colors = g_new(IbRgb, n);
  for (gsize i = 0; i < n; i++)
    colors[i] = IB_NO_RGB;
  return colors;
}

IbGifEncoder *ib_gif_encoder_new(IbRect canvas, const IbPalette *palette,
                                 const IbExportOptions *options, gboolean is_pixel_art,
                                 IbGifImageFunc emit, gpointer data) {
  IbGifEncoder *encoder = g_new(IbGifEncoder, 1);
  double unseen = is_pixel_art ? 0 : UNSEEN_LEVELS;
  *encoder = (IbGifEncoder){
      .canvas = canvas,
      .repeats = options->repeat,
      .is_lossy = options->lossy > 0,
      .tolerances = {[IB_LEEWAY_STAYING] = tolerance_of(STAYING_LEVELS * options->lossy),
                     [IB_LEEWAY_PASSING] = tolerance_of(unseen + PASSING_LEVELS * options->lossy)},
      .picker = ib_palette_picker_new(palette, options->dither,
                                      is_pixel_art || options->colors < IB_PALETTE_SIZE),
      .lzw = ib_lzw_new(),
      .emit = emit,
      .data = data,
      .source = new_clear(ib_rect_area(canvas)),
      .screen = new_clear(ib_rect_area(canvas)),
      .starts_clear = g_malloc(ib_rect_area(canvas)),
      .pending = {.rect = canvas}};
  return encoder;
}

void ib_gif_encoder_free(IbGifEncoder *encoder) {
  ib_palette_picker_free(encoder->picker);
  ib_lzw_free(encoder->lzw);
  g_free(encoder->source);
  g_free(encoder->screen);
  g_free(encoder->starts_clear);
  g_free(encoder);
}

/* The bounds of the pixels of `area` that pass a test, which is given their index on the canvas. */
static inline IbRect bounds_where(gboolean (*test)(gconstpointer data, gsize at),
                                  gconstpointer data, IbRect canvas, IbRect area) {
  IbRect bounds = {0};
  for (int y = area.y; y < area.y + area.height; y++) {
    gsize row = ib_rect_index(canvas, 0, y);
    int x = area.x, end = area.x + area.width;
    while (x < end && !test(data, row + x))
      x++;
    while (x < end && !test(data, row + end - 1))
      end--;
    bounds = ib_rect_union(bounds, (IbRect){x, y, end - x, 1});
  }
  return bounds;
}

/* A frame and what follows it, which is NULL for the last. */
typedef struct {
  IbGifEncoder *encoder;
  const IbPixels *frame, *next;
  IbIndexer *indexer;
} Step;

static inline IbRgb color_at(const IbPixels *frame, gsize at) {
  return ib_rgb_of(frame->data + 4 * at);
}

static gboolean differs(gconstpointer data, gsize at) {
  const Step *step = data;
  return color_at(step->frame, at) != color_at(step->next, at);
}

static gboolean vanishes(gconstpointer data, gsize at) {
  const Step *step = data;
  return color_at(step->frame, at) != IB_NO_RGB &&
         (step->next ? color_at(step->next, at) == IB_NO_RGB : step->encoder->starts_clear[at]);
}

static gboolean is_wrong(gconstpointer data, gsize at) {
  const Step *step = data;
  IbRgb color = color_at(step->frame, at);
  return color != IB_NO_RGB &&
         (color != step->encoder->source[at] || step->encoder->screen[at] & IB_NO_RGB);
}

static inline IbLzwPixel describe_pixel(const Step *step, const IbPalette *palette, int x, int y) {
  const IbGifEncoder *encoder = step->encoder;
  gsize at = ib_rect_index(encoder->canvas, x, y);
  IbRgb color = color_at(step->frame, at), shown = encoder->screen[at];
  IbRgb under = shown & IB_NO_RGB ? IB_NO_RGB : shown;
  if (color == IB_NO_RGB)
    return (IbLzwPixel){.is_clear = TRUE, .may_be_clear = TRUE};
  if (color == encoder->source[at]) {
    int index = ib_indexer_nearest(step->indexer, shown & ~IB_NO_RGB);
    return (IbLzwPixel){.index = index,
                        .is_clear = under != IB_NO_RGB && ib_palette_color(palette, index) != under,
                        .may_be_clear = under != IB_NO_RGB};
  }

  int index = ib_indexer_look_up(step->indexer, color, x, y);
  IbRgb best = ib_palette_color(palette, index);
  gboolean is_brief = encoder->pending.end_frame == encoder->pending.first_frame + 1;
  IbLeeway leeway = is_brief && step->next && color_at(step->next, at) != color ? IB_LEEWAY_PASSING
                                                                                : IB_LEEWAY_STAYING;
  /* A flat area compresses well as it is, and would show every speck. */
  gboolean is_flat = x > 0 && color_at(step->frame, at - 1) == color;
  if (encoder->tolerances[leeway] == 0 || (best == color && (is_flat || !encoder->is_lossy)))
    leeway = IB_LEEWAY_NONE;
  return (IbLzwPixel){color, index, under, leeway, .may_be_clear = best == under};
}

/* A full palette has no index to spare, so one that the image can do without stands for clear. */
static int choose_clear_index(const IbPalette *palette, IbLzwPixel *pixels, gsize n) {
  if (palette->n < IB_PALETTE_SIZE)
    return palette->n;
  guint8 is_needed[IB_PALETTE_SIZE] = {0};
  for (gsize i = 0; i < n; i++)
    is_needed[pixels[i].index] |= !pixels[i].may_be_clear;
  const guint8 *spare = memchr(is_needed, FALSE, sizeof is_needed);
  return spare ? (int)(spare - is_needed) : -1;
}

static void draw_on_screen(const Step *step, const IbGifImage *image, const guint8 *indices) {
  IbGifEncoder *encoder = step->encoder;
  IbRect rect = image->rect;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (gsize at = ib_rect_index(encoder->canvas, rect.x, y), end = at + rect.width; at < end;
         at++, indices++) {
      encoder->source[at] = color_at(step->frame, at);
      if (*indices != image->clear)
        encoder->screen[at] = ib_palette_color(image->palette, *indices);
    }
}

static void compress(const Step *step, IbGifImage *image) {
  IbGifEncoder *encoder = step->encoder;
  IbRect rect = image->rect;
  g_autofree IbLzwPixel *pixels = g_new0(IbLzwPixel, ib_rect_area(rect));
  IbLzwPixel *pixel = pixels;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      *pixel++ = describe_pixel(step, image->palette, x, y);

  image->clear = choose_clear_index(image->palette, pixels, ib_rect_area(rect));
  IbLzwImage input = {pixels, rect.width, rect.height, image->palette, .clear = image->clear};
  memcpy(input.tolerances, encoder->tolerances, sizeof input.tolerances);
  g_autofree guint8 *indices = g_malloc(ib_rect_area(rect));
  image->codes = ib_lzw_encode(encoder->lzw, &input, indices);
  draw_on_screen(step, image, indices);
}

static void erase(IbGifEncoder *encoder, IbRect rect) {
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      encoder->screen[ib_rect_index(encoder->canvas, x, y)] |= IB_NO_RGB;
}

/* Encodes the pending image, given the `change` that follows it, and starts the next one. A pixel
 * can become transparent only if the image before it is erased, so that must cover all that is
 * about to vanish. The first image covers the canvas, since players differ on what is under it. */
static void flush(Step step, IbRect change) {
  IbGifEncoder *encoder = step.encoder;
  IbGifImage image = encoder->pending;
  IbRect vanishing = bounds_where(vanishes, &step, encoder->canvas, change);
  if (image.first_frame > 0)
    image.rect = bounds_where(is_wrong, &step, encoder->canvas, image.rect);
  step.indexer = ib_palette_picker_pick(encoder->picker, step.frame, encoder->source, image.rect);
  image.palette = ib_indexer_palette(step.indexer);
  image.is_local = ib_palette_picker_is_local(encoder->picker);
  image.erases = !ib_rect_is_empty(vanishing);
  image.rect = ib_rect_union(image.rect, vanishing);
  if (ib_rect_is_empty(image.rect))
    image.rect = (IbRect){0, 0, 1, 1};
  image.screen = encoder->screen;

  compress(&step, &image);
  encoder->emit(&image, encoder->data);
  g_bytes_unref(image.codes);
  if (image.erases)
    erase(encoder, image.rect);
  encoder->pending = (IbGifImage){.rect = image.erases ? ib_rect_union(change, image.rect) : change,
                                  .first_frame = image.end_frame};
}

void ib_gif_encoder_add(IbGifEncoder *encoder, const IbFrameStream *stream) {
  IbGifImage *pending = &encoder->pending;
  gboolean is_last = stream->index + 1 == stream->length;
  if (stream->index == 0) {
    for (gsize at = 0; at < ib_rect_area(encoder->canvas); at++)
      encoder->starts_clear[at] = color_at(stream->frame, at) == IB_NO_RGB;
  } else {
    Step step = {encoder, stream->before, stream->frame, NULL};
    IbRect change = bounds_where(differs, &step, encoder->canvas, stream->changed);
    if (!ib_rect_is_empty(change) || pending->delay + stream->delay > IB_MAX_DURATION ||
        (is_last && pending->first_frame == 0))
      flush(step, change);
  }
  pending->delay += stream->delay;
  pending->end_frame = stream->index + 1;
  if (is_last)
    flush((Step){encoder, stream->frame, NULL, NULL},
          encoder->repeats ? encoder->canvas : (IbRect){0});
}
