/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimpui.h>

#include "core/plan/plan.h"

/* The parts of the dialog that differ between procedures. All but the title may be NULL. */
typedef struct {
  const char *title, *ok_label; /* untranslated */

  gboolean writes_file;

  /* Whether the frames would go into the source image. */
  gboolean (*is_in_place)(GimpProcedureConfig *config);

  /* Whether a plan can be used. If not, the error shows and OK is off. */
  gboolean (*check)(GimpProcedureConfig *config, const IbPlan *plan, GError **error);

  /* Called after OK. FALSE goes back to the dialog. */
  gboolean (*confirm)(GimpProcedureConfig *config, GtkWindow *dialog);
} IbDialogKind;

/* Shows a dialog with the preview, which changes `config` and leaves the image alone. Returns the
 * snapshot with the names that the user's corrections call for, and with no document if the user
 * chose to go on without it; or NULL if the user cancels. */
IbSnapshot *ib_dialog_run(const IbDialogKind *kind, GimpProcedureConfig *config,
                          IbSnapshot *snapshot);
