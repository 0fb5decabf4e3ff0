/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/writer.h"

#include <gio/gio.h>

gboolean ib_export_job_report(const IbExportJob *job, const IbSpool *spool, double share,
                              GError **error) {
  if (job->progress(share, job->data))
    return ib_spool_check(spool, error);
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Cancelled");
  return FALSE;
}

gboolean ib_export_job_run(const IbExportJob *job, const IbSpool *spool, IbFramePass pass,
                           GError **error) {
  g_autoptr(IbFrameStream) stream =
      ib_frame_stream_new(job->plan, job->options.scale, job->threads, pass.matte);
  while (ib_frame_stream_next(stream)) {
    double share = pass.start + (pass.end - pass.start) * (stream->index + 1) / stream->length;
    if (!pass.take(stream, pass.data, error) || !ib_export_job_report(job, spool, share, error))
      return FALSE;
  }
  return TRUE;
}
