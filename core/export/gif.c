/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The GIF89a container. gif-encoder.h makes the images that go into it. */

#include "core/export/gif-encoder.h"
#include "core/export/lzw.h"
#include "core/export/palette-builder.h"
#include "core/export/writer.h"

/* The share of the progress that choosing the palette takes. */
#define FIRST_PASS 0.3

/* To meet a size, `lossy` rises over this share of the loss. Then the colours fall to the fewest.
 */
#define LOSSY_SHARE 0.6
#define FEWEST_COLORS 8

#define HAS_COLOR_TABLE 0x80
#define HAS_8_BIT_COLORS 0x70
#define IS_KEPT (1 << 2)
#define IS_ERASED (2 << 2)
#define HAS_CLEAR_INDEX 1
#define LONGEST_BLOCK 255

#define APPEND(bytes, ...)                                                                         \
  g_byte_array_append(bytes, (guint8[]){__VA_ARGS__}, sizeof((guint8[]){__VA_ARGS__}))
#define WORD(number) (number) & 255, (number) >> 8

typedef struct {
  const IbExportJob *job;
  IbSpool *spool;
} Gif;

static int table_flags(const IbPalette *palette) {
  return HAS_COLOR_TABLE | (ib_lzw_depth(palette) - 1);
}

static void append_table(GByteArray *bytes, const IbPalette *palette) {
  for (int i = 0; i < 1 << ib_lzw_depth(palette); i++)
    APPEND(bytes, palette->channels[0][i], palette->channels[1][i], palette->channels[2][i]);
}

static void write_header(const Gif *gif, IbRect size, const IbPalette *palette) {
  static const char forever[] = "\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0";
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  APPEND(bytes, 'G', 'I', 'F', '8', '9', 'a', WORD(size.width), WORD(size.height),
         HAS_8_BIT_COLORS | table_flags(palette), palette->n % IB_PALETTE_SIZE, 0);
  append_table(bytes, palette);
  if (gif->job->options.repeat)
    g_byte_array_append(bytes, (const guint8 *)forever, sizeof forever);
  ib_spool_write(gif->spool, bytes->data, bytes->len);
}

static void show(const IbExportJob *job, const IbGifImage *image) {
  g_autoptr(IbPixels) frame = ib_pixels_new(ib_export_job_size(job), ib_frame_stream_format());
  for (gsize i = 0; i < ib_rect_area(frame->rect); i++)
    for (int c = 0; c < 4 && !(image->screen[i] & IB_NO_RGB); c++)
      frame->data[4 * i + c] = c < 3 ? ib_rgb_channel(image->screen[i], c) : 255;
  job->show(image->first_frame, image->end_frame, frame, job->data);
}

static void write_image(const IbGifImage *image, gpointer data) {
  const Gif *gif = data;
  IbRect rect = image->rect;
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  APPEND(bytes, 0x21, 0xf9, 4,
         (image->erases ? IS_ERASED : IS_KEPT) | (image->clear >= 0 ? HAS_CLEAR_INDEX : 0),
         WORD(image->delay / ib_clock_gif.unit), MAX(image->clear, 0), 0);
  APPEND(bytes, 0x2c, WORD(rect.x), WORD(rect.y), WORD(rect.width), WORD(rect.height),
         image->is_local ? table_flags(image->palette) : 0);
  if (image->is_local)
    append_table(bytes, image->palette);
  APPEND(bytes, ib_lzw_depth(image->palette));

  gsize size;
  const guint8 *codes = g_bytes_get_data(image->codes, &size);
  for (gsize at = 0; at < size; at += LONGEST_BLOCK) {
    guint length = MIN(size - at, LONGEST_BLOCK);
    g_byte_array_append(APPEND(bytes, length), codes + at, length);
  }
  APPEND(bytes, 0);
  ib_spool_write(gif->spool, bytes->data, bytes->len);
  if (gif->job->show)
    show(gif->job, image);
}

static gboolean count_frame(const IbFrameStream *stream, gpointer builder,
                            GError **error G_GNUC_UNUSED) {
  ib_palette_builder_add(builder, stream);
  return TRUE;
}

static gboolean choose_palette(const Gif *gif, IbPalette *palette, GError **error) {
  const IbExportJob *job = gif->job;
  g_autoptr(IbPaletteBuilder) builder = ib_palette_builder_new(ib_export_job_size(job));
  IbFramePass pass = {count_frame, builder, job->options.matte, 0, FIRST_PASS};
  if (!ib_export_job_run(job, gif->spool, pass, error))
    return FALSE;
  *palette = ib_palette_builder_finish(builder, job->options.colors,
                                       ib_plan_scene(job->plan)->settings.pixel_art, job->warnings);
  return TRUE;
}

static gboolean encode_frame(const IbFrameStream *stream, gpointer encoder,
                             GError **error G_GNUC_UNUSED) {
  ib_gif_encoder_add(encoder, stream);
  return TRUE;
}

/* The frames are drawn twice, to choose the palette and then to use it, so that none is kept. */
static gboolean write_gif(const IbExportJob *job, IbSpool *spool, GError **error) {
  Gif gif = {job, spool};
  IbRect size = ib_export_job_size(job);
  IbPalette palette;
  if (!choose_palette(&gif, &palette, error))
    return FALSE;
  write_header(&gif, size, &palette);
  g_autoptr(IbGifEncoder) encoder =
      ib_gif_encoder_new(size, &palette, &job->options,
                         ib_plan_scene(job->plan)->settings.pixel_art, write_image, &gif);
  IbFramePass pass = {encode_frame, encoder, job->options.matte, FIRST_PASS, 1};
  if (!ib_export_job_run(job, spool, pass, error))
    return FALSE;
  ib_spool_write(spool, ";", 1);
  ib_spool_end_file(spool);
  return TRUE;
}

static void degrade(IbExportOptions *options, double loss) {
  double beyond = MAX(loss - LOSSY_SHARE, 0) / (1 - LOSSY_SHARE);
  options->lossy += (int)ceil((IB_PERCENT - options->lossy) * MIN(loss / LOSSY_SHARE, 1));
  options->colors =
      (int)lround(options->colors * pow(MIN((double)FEWEST_COLORS / options->colors, 1), beyond));
}

const IbWriter ib_gif_writer = {&ib_clock_gif, G_MAXUINT16, .write = write_gif, .degrade = degrade};
