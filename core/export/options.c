/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/options.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/export/palette.h"
#include "core/model/report.h"

const IbChoice ib_format_choices[] = {
    [IB_FORMAT_GIF] = {"gif", N_("GIF")},
    [IB_FORMAT_WEBP] = {"webp", N_("WebP")},
    [IB_FORMAT_SHEET] = {"png", N_("Sprite sheet")},
    [IB_FORMAT_SVG] = {"svg", N_("SVG")},
    {NULL, NULL},
};

const IbClock *ib_format_clock(IbFormat format) {
  static const IbClock *const clocks[] = {
      [IB_FORMAT_GIF] = &ib_clock_gif,
      [IB_FORMAT_WEBP] = &ib_clock_webp,
      [IB_FORMAT_SHEET] = &ib_clock_milliseconds,
      [IB_FORMAT_SVG] = &ib_clock_milliseconds,
  };
  return clocks[format];
}

IbExportOptions ib_export_options_default(void) {
  return (IbExportOptions){
      .repeat = TRUE, .colors = IB_PALETTE_SIZE, .lossless = TRUE, .quality = 90};
}

static const char *last_dot(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && !strpbrk(dot, "/" G_DIR_SEPARATOR_S) ? dot : NULL;
}

char *ib_path_stem(const char *path) {
  const char *dot = last_dot(path);
  return dot ? g_strndup(path, dot - path) : g_strdup(path);
}

gboolean ib_format_of(const char *path, IbFormat *format, GError **error) {
  const char *dot = last_dot(path);
  for (int i = 0; dot && ib_format_choices[i].name; i++)
    if (g_ascii_strcasecmp(dot + 1, ib_format_choices[i].name) == 0) {
      *format = i;
      return TRUE;
    }
  g_autofree char *name = g_filename_display_basename(path);
  return ib_fail(error, IB_ERROR_INPUT,
                 _("“%s” names no format that can be exported. End the name in .gif, .webp, .png "
                   "(a sprite sheet) or .svg."),
                 name);
}
