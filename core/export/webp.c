/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Animated WebP, through libwebp's animation encoder. That keeps the compressed frames in memory.
 */

#include <glib/gi18n-lib.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "core/export/writer.h"
#include "core/system/memory-guard.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPAnimEncoder, WebPAnimEncoderDelete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPMux, WebPMuxDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPData, WebPDataClear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebPPicture, WebPPictureFree)

typedef struct {
  WebPAnimEncoder *encoder;
  WebPConfig config;
  int time; /* milliseconds */
} Webp;

/* With valid arguments, the calls that are given to this fail only for lack of memory. */
static void require(gboolean has_succeeded) {
  if (!has_succeeded)
    ib_out_of_memory();
}

static gboolean add_frame(const IbFrameStream *stream, gpointer data, GError **error) {
  Webp *webp = data;
  g_auto(WebPPicture) picture;
  require(WebPPictureInit(&picture));
  picture.use_argb = TRUE;
  picture.width = stream->frame->rect.width;
  picture.height = stream->frame->rect.height;
  require(WebPPictureImportRGBA(&picture, stream->frame->data, 4 * picture.width));
  if (!WebPAnimEncoderAdd(webp->encoder, &picture, webp->time, &webp->config))
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("Frame %u could not be encoded as WebP (%s). Export at a smaller scale, or "
                     "choose another format."),
                   stream->index + 1, WebPAnimEncoderGetError(webp->encoder));
  webp->time += stream->delay;
  return TRUE;
}

/* When all the frames are equal, libwebp makes a still picture, which has no duration. This gives
 * it a second frame, which is one transparent pixel. */
static void animate_if_still(WebPData *file, const WebPMuxAnimParams *params, int duration) {
  g_autoptr(WebPMux) still = WebPMuxCreate(file, FALSE), animation = WebPMuxNew();
  guint32 features = 0;
  require(still && animation && WebPMuxGetFeatures(still, &features) == WEBP_MUX_OK);
  if (features & ANIMATION_FLAG)
    return;

  WebPMuxFrameInfo frames[2] = {0};
  guint8 *pixel = NULL;
  require(WebPMuxGetFrame(still, 1, &frames[0]) == WEBP_MUX_OK);
  frames[1].bitstream.size = WebPEncodeLosslessRGBA((guint8[4]){0}, 1, 1, 4, &pixel);
  frames[1].bitstream.bytes = pixel;
  for (int i = 0; i < 2; i++) {
    frames[i].id = WEBP_CHUNK_ANMF;
    frames[i].duration = (duration + i) / 2;
    frames[i].blend_method = i == 0 ? WEBP_MUX_NO_BLEND : WEBP_MUX_BLEND;
    require(WebPMuxPushFrame(animation, &frames[i], TRUE) == WEBP_MUX_OK);
    WebPDataClear(&frames[i].bitstream);
  }
  WebPDataClear(file);
  require(WebPMuxSetAnimationParams(animation, params) == WEBP_MUX_OK &&
          WebPMuxAssemble(animation, file) == WEBP_MUX_OK);
}

static gboolean write_webp(const IbExportJob *job, IbSpool *spool, GError **error) {
  IbRect size = ib_export_job_size(job);
  WebPAnimEncoderOptions options;
  require(WebPAnimEncoderOptionsInit(&options));
  options.anim_params = (WebPMuxAnimParams){.loop_count = !job->options.repeat};
  /* Key frames only help a player to seek, and each frame would be encoded twice to choose them. */
  options.kmax = 0;
  g_autoptr(WebPAnimEncoder) encoder = WebPAnimEncoderNew(size.width, size.height, &options);
  Webp webp = {.encoder = encoder};
  require(encoder && WebPConfigInit(&webp.config));
  webp.config.lossless = job->options.lossless;
  if (!job->options.lossless)
    webp.config.quality = (float)job->options.quality;
  if (!ib_export_job_run(job, spool, (IbFramePass){add_frame, &webp, .end = 1}, error))
    return FALSE;

  g_auto(WebPData) file = {0};
  require(WebPAnimEncoderAdd(encoder, NULL, webp.time, NULL) &&
          WebPAnimEncoderAssemble(encoder, &file));
  animate_if_still(&file, &options.anim_params, webp.time);
  ib_spool_write(spool, file.bytes, file.size);
  ib_spool_end_file(spool);
  return TRUE;
}

static void degrade(IbExportOptions *options, double loss) {
  options->quality = (int)((options->lossless ? IB_PERCENT : options->quality) * (1 - loss));
  options->lossless = FALSE;
}

const IbWriter ib_webp_writer = {&ib_clock_webp, WEBP_MAX_DIMENSION, .write = write_webp,
                                 .degrade = degrade};
