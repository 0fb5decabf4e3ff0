/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

/* Shows the Inbetween dialog, which changes `config`, and may rename the image's layers and paths.
 * Returns FALSE if the user cancels. */
gboolean ib_dialog_run(GimpProcedureConfig *config, GimpImage *image, GimpDrawable **selected);
