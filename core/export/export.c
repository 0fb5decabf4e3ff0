/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/export.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/export/draft.h"
#include "core/model/tally.h"

#define KILOBYTE 1000

/* The search for a size ends with a file that fills this share of it, or when the losses of a file
 * that fits and one that does not are this close, or after so many files. */
#define FULL_ENOUGH 0.97
#define FINEST_LOSS 0.004
#define MOST_ATTEMPTS 9

static const IbWriter *const writers[] = {
    [IB_FORMAT_GIF] = &ib_gif_writer,     [IB_FORMAT_WEBP] = &ib_webp_writer,
    [IB_FORMAT_SHEET] = &ib_sheet_writer, [IB_FORMAT_SEQUENCE] = &ib_sequence_writer,
    [IB_FORMAT_APNG] = &ib_apng_writer,   [IB_FORMAT_SVG] = &ib_svg_writer,
    [IB_FORMAT_MP4] = &ib_video_writer,   [IB_FORMAT_WEBM] = &ib_video_writer,
};

const IbClock *ib_format_clock(IbFormat format) {
  return writers[format]->clock;
}

gboolean ib_export_check(const IbPlan *plan, const IbExportOptions *options, GError **error) {
  const IbWriter *writer = writers[options->format];
  IbRect size = ib_frame_stream_size(plan, options->scale);
  if (writer->longest_side > 0 && MAX(size.width, size.height) > writer->longest_side)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The frames are %d × %d pixels, and the limit for %s is %d a side. Export at "
                     "a smaller scale."),
                   size.width, size.height, _(ib_format_choices[options->format].label),
                   writer->longest_side);
  return (!writer->check || writer->check(plan, options, error)) &&
         (options->format == IB_FORMAT_SVG ||
          ib_check_frames(size, ib_plan_timing(plan)->frames->len, error));
}

static gboolean can_write(const char *path, GError **error) {
  g_autoptr(IbDraft) draft = ib_draft_new(path, error);
  return draft != NULL;
}

static GStrv list_of(const char *path) {
  return g_strdupv((char *[]){(char *)path, NULL});
}

GStrv ib_export_find_old_files(const char *path, IbFormat format, GError **error) {
  if (!can_write(path, error))
    return NULL;
  g_auto(GStrv) old = writers[format]->find_old_files
                          ? writers[format]->find_old_files(path, error)
                          : list_of(g_file_test(path, G_FILE_TEST_EXISTS) ? path : NULL);
  for (char **file = old; file && *file; file++)
    if (!can_write(*file, error))
      return NULL;
  return g_steal_pointer(&old);
}

/* The job, written with some loss of quality. */
typedef struct {
  double loss, size;
  IbSpool *spool;
  IbWarnings *warnings;
} Attempt;

static void clear_attempt(Attempt *attempt) {
  g_clear_pointer(&attempt->spool, ib_spool_free);
  g_clear_pointer(&attempt->warnings, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, clear_attempt)

static gboolean attempt(IbExportJob job, double loss, Attempt *result, GError **error) {
  const IbWriter *writer = writers[job.options.format];
  clear_attempt(result);
  *result = (Attempt){loss, 0, ib_spool_new(job.path, error), job.warnings = ib_warnings_new()};
  if (loss > 0)
    writer->degrade(&job.options, loss);
  if (!result->spool || !writer->write(&job, result->spool, error))
    return FALSE;
  result->size = (double)ib_spool_size(result->spool);
  return ib_spool_check(result->spool, error);
}

/* Sets `best` to the least lossy file that fits. The search interpolates
 * the logarithm of the size, and stays off the ends of its bracket so that this always narrows. */
static gboolean fit(IbExportJob job, double limit, Attempt *best, GError **error) {
  job.show = NULL;
  if (!attempt(job, 0, best, error))
    return FALSE;
  if (best->size <= limit)
    return TRUE;
  double over_loss = 0, over_size = best->size;
  if (!attempt(job, 1, best, error))
    return FALSE;
  if (best->size > limit)
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("The file cannot be made as small as %d kB: the smallest is %.0f kB. Raise "
                     "the limit, or export at a smaller scale or with fewer frames."),
                   job.options.max_size, ceil(MIN(best->size, over_size) / KILOBYTE));

  for (int n = 2; n < MOST_ATTEMPTS && best->size < FULL_ENOUGH * limit &&
                  best->loss - over_loss > FINEST_LOSS;
       n++) {
    double share = log(over_size / limit) / log(over_size / best->size);
    g_auto(Attempt) next = {0};
    if (!attempt(job, over_loss + CLAMP(share, 0.2, 0.8) * (best->loss - over_loss), &next, error))
      return FALSE;
    if (next.size > limit) {
      over_loss = next.loss;
      over_size = next.size;
    } else {
      clear_attempt(best);
      *best = next;
      next = (Attempt){0};
    }
  }
  return TRUE;
}

static void warn_of_scale(const IbExportJob *job) {
  IbRect canvas = ib_plan_stills(job->plan)->canvas;
  int width = ib_export_job_size(job).width;
  if (fabs(width - canvas.width * job->options.scale) > 1)
    ib_warn(job->warnings,
            _("Pixel art is enlarged by whole pixels, so the scale is %d. Choose a whole number "
              "as the scale."),
            width / canvas.width);
}

IbSpool *ib_export_write(const IbExportJob *job, GError **error) {
  g_auto(Attempt) best = {0};
  double limit = writers[job->options.format]->degrade ? job->options.max_size : 0;
  if (!ib_export_check(job->plan, &job->options, error) ||
      !(limit > 0 ? fit(*job, limit * KILOBYTE, &best, error) : attempt(*job, 0, &best, error)))
    return NULL;
  /* The search shows none of its files, so the one that it chose is written again. */
  if (limit > 0 && job->show && !attempt(*job, best.loss, &best, error))
    return NULL;
  warn_of_scale(job);
  if (job->options.max_size > 0 && best.size > (double)job->options.max_size * KILOBYTE)
    ib_warn(
        job->warnings,
        _("The file is %.0f kB, which is over the limit of %d kB. Only GIF, WebP and video can be "
          "made to fit: choose one of those, or a smaller scale."),
        ceil(best.size / KILOBYTE), job->options.max_size);
  ib_warnings_add(job->warnings, best.warnings);
  return g_steal_pointer(&best.spool);
}

gboolean ib_export_commit(const IbExportJob *job, IbSpool *spool, GError **error) {
  const IbWriter *writer = writers[job->options.format];
  g_auto(GStrv) files = writer->name_files
                            ? writer->name_files(job->path, ib_plan_timing(job->plan)->frames->len)
                            : list_of(job->path);
  /* A file may have been put in the way while the frames were drawn. */
  g_auto(GStrv) old = ib_export_find_old_files(job->path, job->options.format, error);
  if (!old || !ib_spool_commit(spool, files, error))
    return FALSE;
  for (char **file = old; *file; file++)
    if (!g_strv_contains((const char *const *)files, *file))
      g_remove(*file);
  return TRUE;
}
