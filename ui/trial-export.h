/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/export.h"
#include "core/image/reduce.h"

/* An export whose files are thrown away, to learn their size and how a GIF will look. */
typedef struct {
  guint64 size;  /* bytes */
  GError *error; /* or NULL */
  IbWarnings *warnings;
  GPtrArray *pictures; /* a cairo surface for each frame, or none */
} IbTrialExport;

typedef struct {
  IbExportOptions options;
  char *name;            /* of the file, which some formats hold */
  gboolean keeps_colors; /* a GIF's pictures are wanted */
} IbTrialRequest;

/* It stops, with an error, soon after another thread sets `is_cancelled`. No picture has a side
 * longer than `longest` pixels. */
IbTrialExport *ib_trial_export_run(const IbPlan *plan, const IbTrialRequest *request, int longest,
                                   const int *is_cancelled);
void ib_trial_export_free(IbTrialExport *trial);
