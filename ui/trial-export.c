/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/trial-export.h"

#include <glib/gstdio.h>

/* Pixels of all the pictures together, which take 256 MB. A long animation's are reduced to fit. */
#define MOST_PIXELS (64 << 20)

typedef struct {
  IbTrialExport *trial;
  const int *is_cancelled;
  IbReduction reduction;
} Run;

static gboolean goes_on(double share G_GNUC_UNUSED, gpointer run) {
  return !g_atomic_int_get(((Run *)run)->is_cancelled);
}

static void keep_picture(guint first, guint end, const IbPixels *picture, gpointer data) {
  Run *run = data;
  g_autoptr(cairo_surface_t) surface = ib_reduction_surface(&run->reduction);
  ib_reduce(&run->reduction, picture, surface);
  for (guint i = first; i < end; i++)
    g_ptr_array_add(run->trial->pictures, cairo_surface_reference(surface));
}

static IbReduction choose_reduction(const IbExportJob *job, int longest) {
  IbRect size = ib_export_job_size(job);
  double pixels = (double)ib_rect_area(size) * ib_plan_timing(job->plan)->frames->len;
  double fitting = MAX(size.width, size.height) * sqrt(MOST_PIXELS / pixels);
  return ib_reduction_to(size, (int)CLAMP(fitting, 1, longest));
}

IbTrialExport *ib_trial_export_run(const IbPlan *plan, const IbTrialRequest *request, int longest,
                                   const int *is_cancelled) {
  IbTrialExport *trial = g_new0(IbTrialExport, 1);
  trial->warnings = ib_warnings_new();
  trial->pictures = g_ptr_array_new_with_free_func((GDestroyNotify)cairo_surface_destroy);
  g_autofree char *folder = g_dir_make_tmp("inbetween-XXXXXX", &trial->error);
  if (!folder)
    return trial;

  g_autofree char *path = g_build_filename(folder, request->name, NULL);
  Run run = {trial, .is_cancelled = is_cancelled};
  /* One thread draws, so that the preview's own frames are not held up. */
  IbExportJob job = {plan,
                     request->options,
                     path,
                     1,
                     trial->warnings,
                     goes_on,
                     request->keeps_colors ? keep_picture : NULL,
                     &run};
  run.reduction = choose_reduction(&job, longest);
  IbSpool *spool = ib_export_write(&job, &trial->error);
  trial->size = spool ? ib_spool_size(spool) : 0;
  g_clear_pointer(&spool, ib_spool_free);
  g_rmdir(folder);
  if (trial->error)
    g_ptr_array_set_size(trial->pictures, 0);
  return trial;
}

void ib_trial_export_free(IbTrialExport *trial) {
  g_clear_error(&trial->error);
  g_ptr_array_unref(trial->warnings);
  g_ptr_array_unref(trial->pictures);
  g_free(trial);
}
