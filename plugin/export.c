/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/export.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/export/check.h"
#include "core/export/frame-stream.h"
#include "core/export/sheet.h"
#include "core/export/svg.h"
#include "core/export/webp.h"
#include "plugin/cleanup.h"
#include "plugin/export-gif.h"
#include "plugin/exporters.h"
#include "plugin/frames.h"
#include "plugin/layers.h"
#include "plugin/stopwatch.h"

GStrv ib_export_files(const char *path, IbFormat format) {
  GStrv files = g_new0(char *, 3);
  files[0] = g_strdup(path);
  files[1] = format == IB_FORMAT_SHEET ? ib_sheet_index_path(path) : NULL;
  return files;
}

/* An IbDraft for each file. */
static GPtrArray *new_drafts(const char *path, IbFormat format, GError **error) {
  g_auto(GStrv) files = ib_export_files(path, format);
  g_autoptr(GPtrArray) drafts = g_ptr_array_new_with_free_func((GDestroyNotify)ib_draft_free);
  for (char **file = files; *file; file++) {
    IbDraft *draft = ib_draft_new(*file, error);
    if (!draft)
      return NULL;
    g_ptr_array_add(drafts, draft);
  }
  if (format == IB_FORMAT_SHEET && !ib_sheet_check_index(path, error))
    return NULL;
  return g_steal_pointer(&drafts);
}

gboolean ib_export_check_files(const char *path, IbFormat format, GError **error) {
  g_autoptr(GPtrArray) drafts = new_drafts(path, format, error);
  return drafts != NULL;
}

static gboolean write_webp(const IbPlan *plan, const IbExportOptions *options, IbDraft *draft,
                           GError **error) {
  IbRect canvas = ib_plan_stills(plan)->canvas;
  g_autoptr(IbScratchImage) image = ib_scratch_image_new(canvas, GIMP_RGB);
  ib_frames_fill(plan, image, FALSE);
  /* Without key frames, minimizing takes up to three times as long and gains next to nothing. */
  return ib_exporter_run(IB_FORMAT_WEBP, image, draft, error, "animation", TRUE, "animation-loop",
                         options->repeat, "lossless", options->lossless, "quality",
                         (double)options->quality, "minimize-size", FALSE, "keyframe-distance", 0,
                         "include-thumbnail", FALSE, NULL) &&
         ib_webp_animate_still(draft, canvas.width, canvas.height, ib_plan_timing(plan)->duration,
                               options->repeat, error);
}

static void write_cell(IbPixels *frame, IbRect cell, GimpLayer *layer) {
  g_autoptr(IbPixels) trimmed = ib_pixels_trim(frame);
  if (!trimmed)
    return;
  IbPixels moved = *trimmed;
  moved.rect.x += cell.x;
  moved.rect.y += cell.y;
  ib_layer_write(layer, (IbPixels *[]){&moved}, 1);
}

static IbScratchImage *new_sheet_image(const IbPlan *plan, const IbExportOptions *options) {
  gimp_progress_init(_("Drawing in-betweens"));
  IbSheet sheet = ib_sheet_for(plan, options);
  IbRect bounds = ib_sheet_bounds(&sheet);
  GimpImage *image = ib_scratch_image_new(bounds, GIMP_RGB);
  GimpLayer *layer = ib_layer_new(image, NULL, bounds.width, bounds.height);
  gimp_image_insert_layer(image, layer, NULL, 0);

  g_autoptr(IbBackground) background = ib_background_new(ib_plan_stills(plan));
  g_autoptr(IbFrameStream) stream =
      ib_frame_stream_new(plan, background, gimp_get_num_processors(), (IbColor){0});
  while (ib_frame_stream_next(stream)) {
    write_cell(stream->frame, ib_sheet_cell(&sheet, stream->index), layer);
    ib_frames_report((stream->index + 1.0) / stream->length);
  }
  return image;
}

static gboolean write_picture(IbAnimation *animation, const IbExportOptions *options,
                              IbDraft *draft, GError **error) {
  if (options->format == IB_FORMAT_GIF)
    return ib_export_gif(animation, options, draft, error);
  if (options->format == IB_FORMAT_WEBP)
    return write_webp(animation->plan, options, draft, error);
  if (options->format == IB_FORMAT_SVG) {
    gimp_progress_init(_("Drawing in-betweens"));
    return ib_svg_write(animation->plan, options->repeat, ib_frames_report, draft, error);
  }
  g_autoptr(IbScratchImage) sheet = new_sheet_image(animation->plan, options);
  return ib_exporter_run(IB_FORMAT_SHEET, sheet, draft, error, "bkgd", FALSE, "phys", FALSE, "time",
                         FALSE, "include-thumbnail", FALSE, NULL);
}

/* Writes the index, and commits it with the picture. The index's path is checked again, as a file
 * may have been put there while the frames were drawn. */
static gboolean commit_sheet(const IbPlan *plan, const IbExportOptions *options, const char *path,
                             IbDraft *picture, IbDraft *index, GError **error) {
  IbSheet sheet = ib_sheet_for(plan, options);
  g_autofree char *text = ib_sheet_index(&sheet, ib_plan_timing(plan), path, options->repeat);
  return ib_draft_append(index, text, strlen(text), error) &&
         ib_export_check_files(path, options->format, error) &&
         ib_draft_commit_both(index, picture, error);
}

gboolean ib_export(IbAnimation *animation, const IbExportOptions *options, const char *path,
                   guint64 *size, GError **error) {
  if (!ib_animation_check(animation, error) || !ib_export_check(animation->plan, options, error))
    return FALSE;
  g_autoptr(GPtrArray) drafts = new_drafts(path, options->format, error);
  if (!drafts)
    return FALSE;

  IbDraft *picture = drafts->pdata[0];
  ib_drafts_clear(picture->folder);
  ib_cleanup_mark_folder(picture->folder);
  gboolean succeeded = write_picture(animation, options, picture, error);
  ib_stopwatch_lap("draft");
  *size = ib_draft_size(picture);

  /* The Cancel button is removed first, so that a sheet is never committed without its index. */
  gimp_progress_end();
  ib_stopwatch_lap("progress");
  if (succeeded)
    succeeded = options->format == IB_FORMAT_SHEET
                    ? commit_sheet(animation->plan, options, path, picture, drafts->pdata[1], error)
                    : ib_draft_commit(picture, error);
  ib_cleanup_mark_folder(NULL);
  return succeeded;
}
