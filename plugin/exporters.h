/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/export/draft.h"
#include "core/export/options.h"

/* Runs GIMP's own exporter for the format to write the image to the draft, and checks that the file
 * is complete. The exporter's arguments follow, as names and values. FALSE with no error means that
 * it was cancelled. */
gboolean ib_exporter_run(IbFormat format, GimpImage *image, IbDraft *draft, GError **error,
                         const char *first_argument, ...) G_GNUC_NULL_TERMINATED;
