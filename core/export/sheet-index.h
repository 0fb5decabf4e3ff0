/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/sheet-layout.h"
#include "core/model/timing.h"

/* The list of frames that goes beside the sprite sheet at `path`. */

char *ib_sheet_index_path(const char *path);

/* Fails if writing it would overwrite another file, unless that is empty or is already the index of
 * a picture of that name. Any such file must be a regular one. */
gboolean ib_sheet_check_index(const char *path, GError **error);

/* Its text: JSON in Aseprite's array layout. */
char *ib_sheet_index(const IbSheet *sheet, const IbTiming *timing, const char *path,
                     gboolean repeats);
