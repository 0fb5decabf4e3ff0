/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/export/draft.h"
#include "core/export/options.h"

/* Has GIMP's own exporter for the format write the image to the draft, and makes sure that the file
 * is whole. The exporter's arguments follow, as names and values. Failing with no error is
 * cancelling. */
gboolean ib_exporter_run(IbFormat format, GimpImage *image, IbDraft *draft, GError **error,
                         const char *first_argument, ...) G_GNUC_NULL_TERMINATED;
