/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/options.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/export/palette.h"
#include "core/model/report.h"

/* What the name of a sequence is given, if it has no number. */
#define NUMBER "-###"

const IbChoice ib_format_choices[] = {
    [IB_FORMAT_GIF] = {"gif", N_("GIF")},
    [IB_FORMAT_WEBP] = {"webp", N_("WebP")},
    [IB_FORMAT_SHEET] = {"png", N_("Sprite sheet")},
    [IB_FORMAT_SEQUENCE] = {"png", N_("Numbered PNGs")},
    [IB_FORMAT_APNG] = {"apng", N_("APNG")},
    [IB_FORMAT_SVG] = {"svg", N_("SVG")},
    [IB_FORMAT_MP4] = {"mp4", N_("MP4 video")},
    [IB_FORMAT_WEBM] = {"webm", N_("WebM video")},
    {NULL, NULL},
};

IbExportOptions ib_export_options_default(void) {
  return (IbExportOptions){
      .repeat = TRUE, .colors = IB_PALETTE_SIZE, .lossless = TRUE, .quality = 90, .scale = 1};
}

static const char *last_dot(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && !strpbrk(dot, "/" G_DIR_SEPARATOR_S) ? dot : NULL;
}

char *ib_path_stem(const char *path) {
  const char *dot = last_dot(path);
  return dot ? g_strndup(path, dot - path) : g_strdup(path);
}

const char *ib_path_find_number(const char *path, int *digits) {
  const char *pair = g_strrstr(path, "##");
  if (!pair || strpbrk(pair, "/" G_DIR_SEPARATOR_S))
    return NULL;
  for (*digits = 2; pair > path && pair[-1] == '#'; pair--)
    ++*digits;
  return pair;
}

gboolean ib_format_of(const char *path, IbFormat *format, GError **error) {
  const char *dot = last_dot(path);
  for (int i = 0, digits; dot && ib_format_choices[i].name; i++)
    if (g_ascii_strcasecmp(dot + 1, ib_format_choices[i].name) == 0) {
      *format = i == IB_FORMAT_SHEET && ib_path_find_number(path, &digits) ? IB_FORMAT_SEQUENCE : i;
      return TRUE;
    }
  g_autofree char *name = g_filename_display_basename(path);
  return ib_fail(error, IB_ERROR_INPUT,
                 _("“%s” names no format that can be exported. End the name in .gif, .webp, .png "
                   "(a sprite sheet), -###.png (numbered frames), .apng, .svg, .mp4 or .webm."),
                 name);
}

char *ib_path_with_format(const char *path, IbFormat format) {
  IbFormat present;
  g_autofree char *stem = ib_format_of(path, &present, NULL) ? ib_path_stem(path) : g_strdup(path);
  GString *changed = g_string_new(stem);
  int digits;
  for (const char *number; (number = ib_path_find_number(changed->str, &digits));) {
    gboolean has_dash = number > changed->str && number[-1] == '-';
    g_string_erase(changed, number - changed->str - has_dash, digits + has_dash);
  }
  g_string_append_printf(changed, "%s.%s", format == IB_FORMAT_SEQUENCE ? NUMBER : "",
                         ib_format_choices[format].name);
  return g_string_free(changed, FALSE);
}
