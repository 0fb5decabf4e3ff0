/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Animated PNG. Each frame after the first holds only the rectangle that it changes. */

#include <string.h>

#include "core/export/png.h"
#include "core/export/writer.h"

/* Milliseconds. A longer delay is made up with further frames, which change nothing. */
#define LONGEST_DELAY G_MAXUINT16

typedef struct {
  IbSpool *spool;
  guint32 sequence;
} Apng;

static int count_parts(int delay) {
  return (delay + LONGEST_DELAY - 1) / LONGEST_DELAY;
}

static gboolean is_changed(const IbFrameStream *stream, int x, int y) {
  return memcmp(ib_pixels_at(stream->frame, x, y), ib_pixels_at(stream->before, x, y), 4) != 0;
}

/* Whether the changed pixels alone give the frame, when they are laid over the one before. */
static gboolean can_blend(const IbFrameStream *stream, IbRect rect) {
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      if (ib_pixels_at(stream->frame, x, y)[3] < 255 && is_changed(stream, x, y))
        return FALSE;
  return TRUE;
}

/* Scattered unchanged pixels compress worse as holes than as they are. */
static gboolean is_mostly_unchanged(const IbFrameStream *stream, IbRect rect) {
  gsize changed = 0;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      changed += is_changed(stream, x, y);
  return changed < ib_rect_area(rect) / 2;
}

static void write_control(Apng *apng, IbRect rect, int delay, gboolean blends) {
  guint32 numbers[] = {apng->sequence++,           rect.width, rect.height, rect.x, rect.y,
                       (guint32)delay << 16 | 1000}; /* a fraction of a second */
  guint8 control[sizeof numbers + 2] = {[sizeof numbers + 1] = blends};
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    numbers[i] = GUINT32_TO_BE(numbers[i]);
  memcpy(control, numbers, sizeof numbers);
  ib_png_write_chunk(apng->spool, "fcTL", control, sizeof control);
}

static void write_frame(Apng *apng, const IbFrameStream *stream, IbRect rect, int delay) {
  gboolean is_first = apng->sequence == 0;
  rect = is_first ? stream->frame->rect : ib_rect_is_empty(rect) ? (IbRect){0, 0, 1, 1} : rect;
  gboolean blends = !is_first && is_mostly_unchanged(stream, rect) && can_blend(stream, rect);
  write_control(apng, rect, delay, blends);
  IbPngRows *rows = ib_png_rows_new(apng->spool, rect.width, is_first ? NULL : &apng->sequence);
  g_autofree guint32 *row = g_new(guint32, rect.width);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    memcpy(row, ib_pixels_at(stream->frame, rect.x, y), rect.width * sizeof *row);
    for (int x = 0; blends && x < rect.width; x++)
      row[x] = is_changed(stream, rect.x + x, y) ? row[x] : 0;
    ib_png_rows_add(rows, (const guint8 *)row);
  }
  ib_png_rows_finish(rows);
}

static gboolean add_frame(const IbFrameStream *stream, gpointer apng,
                          GError **error G_GNUC_UNUSED) {
  for (int i = 0, parts = count_parts(stream->delay); i < parts; i++)
    write_frame(apng, stream, i == 0 ? stream->changed : (IbRect){0}, (stream->delay + i) / parts);
  return TRUE;
}

static gboolean write_apng(const IbExportJob *job, IbSpool *spool, GError **error) {
  const IbTiming *timing = ib_plan_timing(job->plan);
  guint32 frames = 0, plays = job->options.repeat ? 0 : 1;
  for (guint i = 0; i < timing->frames->len; i++)
    frames += count_parts(ib_timing_frame(timing, i)->delay);
  guint32 control[] = {GUINT32_TO_BE(frames), GUINT32_TO_BE(plays)};
  ib_png_write_header(spool, ib_export_job_size(job));
  ib_png_write_chunk(spool, "acTL", control, sizeof control);
  Apng apng = {spool, 0};
  if (!ib_export_job_run(job, spool, (IbFramePass){add_frame, &apng, .end = 1}, error))
    return FALSE;
  ib_png_write_end(spool);
  return TRUE;
}

/* Browsers slow down an APNG's short frames as they do a WebP's. */
const IbWriter ib_apng_writer = {&ib_clock_webp, .write = write_apng};
