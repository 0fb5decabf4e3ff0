/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/frame-stream.h"
#include "core/export/options.h"
#include "core/export/spool.h"

/* What a format must provide, and what it is given. export.h describes the whole. */

typedef struct {
  const IbPlan *plan;
  IbExportOptions options;
  const char *path;
  guint threads;
  IbWarnings *warnings;

  /* Receives the share of a pass that is done, from 0 to 1. FALSE cancels the export. */
  gboolean (*progress)(double share, gpointer data);

  /* Receives what a player will show of a GIF, from frame `first` to before `end`; or NULL. */
  void (*show)(guint first, guint end, const IbPixels *picture, gpointer data);
  gpointer data;
} IbExportJob;

/* All but `clock` and `write` may be 0. */
typedef struct {
  const IbClock *clock;
  int longest_side; /* pixels */

  /* Fails, before any frame is drawn, if the format cannot be written. */
  gboolean (*check)(const IbPlan *plan, const IbExportOptions *options, GError **error);

  /* Writes each file, and ends it. */
  gboolean (*write)(const IbExportJob *job, IbSpool *spool, GError **error);

  /* Changes the options to trade quality for size. `loss` is over 0, and at most 1. */
  void (*degrade)(IbExportOptions *options, double loss);

  /* For a format of several files: their paths, and those of the files that an earlier export to
   * that path left. The second fails if another file is in the way. */
  GStrv (*name_files)(const char *path, guint frames);
  GStrv (*find_old_files)(const char *path, GError **error);
} IbWriter;

extern const IbWriter ib_gif_writer, ib_webp_writer, ib_sheet_writer, ib_sequence_writer,
    ib_apng_writer, ib_svg_writer, ib_video_writer;

/* Reports progress. Fails if the spool has, or with G_IO_ERROR_CANCELLED. */
gboolean ib_export_job_report(const IbExportJob *job, const IbSpool *spool, double share,
                              GError **error);

/* One pass over the frames. */
typedef struct {
  gboolean (*take)(const IbFrameStream *stream, gpointer data, GError **error);
  gpointer data;
  IbColor matte;     /* see ib_frame_stream_new() */
  double start, end; /* its part of the job's progress */
} IbFramePass;

gboolean ib_export_job_run(const IbExportJob *job, const IbSpool *spool, IbFramePass pass,
                           GError **error);

static inline IbRect ib_export_job_size(const IbExportJob *job) {
  return ib_frame_stream_size(job->plan, job->options.scale);
}
