/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/options.h"
#include "core/plan/animation.h"

/* The files that exporting to `path` writes, ending in NULL. */
GStrv ib_export_files(const char *path, IbFormat format);

/* Fails, naming the file, unless all those files can be written. A sprite sheet's index may replace
 * only an earlier index of that sheet. */
gboolean ib_export_check_files(const char *path, IbFormat format, GError **error);

/* Writes the animation, and gives the file's `size` in bytes. It may add to the animation's
 * warnings. Existing files are replaced only on success. FALSE with no error means that it was
 * cancelled. */
gboolean ib_export(IbAnimation *animation, const IbExportOptions *options, const char *path,
                   guint64 *size, GError **error);
