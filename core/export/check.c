/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/check.h"

#include <glib/gi18n-lib.h>

#include "core/export/sheet.h"
#include "core/export/svg.h"
#include "core/model/tally.h"

/* Pixels: the longest sides that the formats allow. */
#define GIF_SIDE 65535
#define WEBP_SIDE 16383

static gboolean check_sides(IbRect canvas, int longest, IbFormat format, GError **error) {
  return MAX(canvas.width, canvas.height) <= longest ||
         ib_fail(error, IB_ERROR_LIMIT,
                 _("The image is %d × %d pixels, and the limit for %s is %d a side. Scale the "
                   "image down."),
                 canvas.width, canvas.height, _(ib_format_choices[format].label), longest);
}

gboolean ib_export_check(const IbPlan *plan, const IbExportOptions *options, GError **error) {
  IbRect canvas = ib_plan_stills(plan)->canvas;
  if (options->format == IB_FORMAT_SVG)
    return ib_svg_check(plan, error);
  if (options->format == IB_FORMAT_SHEET) {
    IbSheet sheet = ib_sheet_for(plan, options);
    return ib_sheet_check(&sheet, error);
  }
  return check_sides(canvas, options->format == IB_FORMAT_GIF ? GIF_SIDE : WEBP_SIDE,
                     options->format, error) &&
         ib_check_frames(canvas, ib_plan_timing(plan)->frames->len, error);
}
