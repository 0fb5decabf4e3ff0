/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/model/snapshot.h"

/* Shows the Inbetween dialog, which changes `config` and leaves the image alone. Returns the
 * snapshot with the names that the user's corrections call for, or NULL if the user cancels. */
IbSnapshot *ib_dialog_run(GimpProcedureConfig *config, IbSnapshot *snapshot);

/* Gives the image's items the names of `items` (IbItem), as one undo step if there are any. */
void ib_dialog_write_names(GimpImage *image, const GPtrArray *items);
