/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/options.h"
#include "core/plan/plan.h"

/* Where frames lie on a sprite sheet: in rows from the top left, with `padding` between them. */
typedef struct {
  IbRect frame; /* at the origin */
  guint frames, columns, rows;
  int padding;
} IbSheet;

IbSheet ib_sheet_for(const IbPlan *plan, const IbExportOptions *options);

/* Fails if the sheet is too large for GIMP. The functions below need a sheet that has passed. */
gboolean ib_sheet_check(const IbSheet *sheet, GError **error);

IbRect ib_sheet_bounds(const IbSheet *sheet);
IbRect ib_sheet_cell(const IbSheet *sheet, guint index);

/* Fails if writing the JSON index of the sheet at `path` would overwrite another file, unless that
 * is empty or is already the index of a picture of that name. Any such file must be a regular
 * one. */
gboolean ib_sheet_check_index(const char *path, GError **error);

/* The file that goes beside the sheet at `path`, and its text: JSON in Aseprite's array layout. */
char *ib_sheet_index_path(const char *path);
char *ib_sheet_index(const IbSheet *sheet, const IbTiming *timing, const char *path,
                     gboolean repeats);
