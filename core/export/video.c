/* SPDX-License-Identifier: GPL-3.0-or-later */

/* MP4 and WebM, as ffmpeg encodes them: 4:2:0 at a constant rate, with even sides. */

#include <string.h>

#include "core/export/ffmpeg.h"
#include "core/export/writer.h"

/* Milliseconds by which a frame may start early or late. A rate of 50 always meets that. */
#define MOST_DRIFT 10

/* Pixels: the most that the encoders for H.264 and VP9 both take. */
#define LONGEST_SIDE 16384

/* The frames are sRGB, which has the primaries of BT.709. With no tags, players would guess the
 * matrix from the size. */
#define CONVERSION                                                                                 \
  "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+bicubic,format=%s,"                \
  "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"

typedef struct {
  const char *arguments[12];
  gboolean has_alpha;
  int best_crf, worst_crf; /* the constant rate factors for a quality of 100 and of 0 */
} Codec;

static const Codec codecs[] = {
    [IB_FORMAT_MP4] = {{"-c:v", "h264", "-movflags", "+faststart", "-f", "mp4"}, FALSE, 14, 51},
    [IB_FORMAT_WEBM] = {{"-c:v", "vp9", "-b:v", "0", "-cpu-used", "3", "-row-mt", "1", "-f",
                         "webm"},
                        TRUE,
                        15,
                        63},
};

typedef struct {
  IbFfmpeg *ffmpeg;
  double rate; /* of the video, in frames a second */
  int time;    /* milliseconds that have been sent */
  gboolean has_alpha;
  IbColor matte;
  IbPixels *picture; /* the frame with even sides */
} Video;

/* How many of the video's frames come before a time in milliseconds. */
static gint64 frames_before(double rate, int time) {
  return llround(time * rate / 1000);
}

static gboolean suits(const IbTiming *timing, double rate) {
  int time = 0;
  for (guint i = 0; i < timing->frames->len; i++) {
    gint64 start = frames_before(rate, time);
    time += ib_timing_frame(timing, i)->delay;
    gint64 end = frames_before(rate, time);
    if (end == start || fabs((double)end * 1000 / rate - time) > MOST_DRIFT)
      return FALSE;
  }
  return TRUE;
}

/* The frame rate, or where frames are uneven, its least multiple that shows each of them in time.
 */
static double choose_rate(const IbPlan *plan) {
  double asked = MIN(ib_plan_scene(plan)->settings.frame_rate, 1000.0 / ib_clock_video.shortest);
  int multiple = 1;
  while (!suits(ib_plan_timing(plan), multiple * asked))
    multiple++;
  return multiple * asked;
}

static IbFfmpeg *start(const IbExportJob *job, const Video *video, GError **error) {
  const Codec *codec = &codecs[job->options.format];
  IbRect rect = video->picture->rect;
  char rate[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *size = g_strdup_printf("%dx%d", rect.width, rect.height);
  g_autofree char *filters = g_strdup_printf(CONVERSION, video->has_alpha ? "yuva420p" : "yuv420p");
  g_autofree char *crf =
      g_strdup_printf("%d", codec->worst_crf - (codec->worst_crf - codec->best_crf) *
                                                   job->options.quality / IB_PERCENT);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add_many(builder, "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size,
                          "-framerate", g_ascii_formatd(rate, sizeof rate, "%.6g", video->rate),
                          "-i", "pipe:0", "-vf", filters, "-crf", crf, NULL);
  g_strv_builder_addv(builder, (const char **)codec->arguments);
  g_auto(GStrv) arguments = g_strv_builder_end(builder);
  return ib_ffmpeg_start(arguments, error);
}

/* An odd side gains a copy of its last pixels. */
static void copy_frame(const IbPixels *frame, IbPixels *picture) {
  int width = frame->rect.width;
  for (int y = 0; y < picture->rect.height; y++) {
    const guint8 *row = ib_pixels_at(frame, 0, MIN(y, frame->rect.height - 1));
    memcpy(ib_pixels_at(picture, 0, y), row, 4 * (gsize)width);
    memcpy(ib_pixels_at(picture, picture->rect.width - 1, y), row + 4 * (width - 1), 4);
  }
}

/* The frame stream has put the partly transparent pixels on the matte already. */
static void fill_clear_pixels(IbPixels *picture, IbColor matte) {
  g_autoptr(IbPixels) color = ib_pixels_new((IbRect){0, 0, 1, 1}, picture->format);
  ib_pixels_set(color, 0, 0, 1, &matte);
  for (gsize i = 0; i < ib_rect_area(picture->rect); i++)
    if (picture->data[4 * i + 3] == 0)
      memcpy(picture->data + 4 * i, color->data, 4);
}

static gboolean send_frame(const IbFrameStream *stream, gpointer data, GError **error) {
  Video *video = data;
  copy_frame(stream->frame, video->picture);
  if (!video->has_alpha)
    fill_clear_pixels(video->picture, video->matte);
  gint64 sent = frames_before(video->rate, video->time);
  for (video->time += stream->delay; sent < frames_before(video->rate, video->time); sent++)
    if (!ib_ffmpeg_send(video->ffmpeg, video->picture->data, 4 * ib_rect_area(video->picture->rect),
                        error))
      return FALSE;
  return TRUE;
}

static gboolean write_video(const IbExportJob *job, IbSpool *spool, GError **error) {
  IbRect size = ib_export_job_size(job);
  g_autoptr(IbPixels) picture =
      ib_pixels_new((IbRect){0, 0, size.width + size.width % 2, size.height + size.height % 2},
                    ib_frame_stream_format());
  Video video = {.rate = choose_rate(job->plan),
                 .has_alpha = codecs[job->options.format].has_alpha,
                 .picture = picture};
  IbColor matte = job->options.matte;
  if (!video.has_alpha)
    video.matte = matte.a > 0 ? ib_color_scale(matte, 1 / matte.a) : (IbColor){1, 1, 1, 1};
  g_autoptr(IbFfmpeg) ffmpeg = video.ffmpeg = start(job, &video, error);
  return ffmpeg &&
         ib_export_job_run(job, spool, (IbFramePass){send_frame, &video, video.matte, 0, 1},
                           error) &&
         ib_ffmpeg_finish(ffmpeg, spool, error);
}

static gboolean check(const IbPlan *plan G_GNUC_UNUSED,
                      const IbExportOptions *options G_GNUC_UNUSED, GError **error) {
  return ib_ffmpeg_check(error);
}

static void degrade(IbExportOptions *options, double loss) {
  options->quality = (int)(options->quality * (1 - loss));
}

const IbWriter ib_video_writer = {&ib_clock_video, LONGEST_SIDE, check, write_video,
                                  .degrade = degrade};
