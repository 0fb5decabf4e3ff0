/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/image/sheet-grid.h"

/* Asks for the config's "width" and "height", over a picture of the sheet with the cells that they
 * give. Returns whether the user accepted. `pixels` may be NULL. */
gboolean ib_slice_dialog_run(GimpProcedureConfig *config, const IbPixels *pixels, IbRect canvas,
                             const IbSheetGrid *sheet);
