/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/document/color.h"

#include <pango/pango.h>
#include <string.h>

/* Pango has all of CSS's names. It would also take X11's "gray50" and "light blue", and longer
 * hexadecimal forms, so it is given nothing but letters. */
static gboolean parse_name(const char *name, float rgba[4]) {
  PangoColor color;
  if (name[strspn(name, "abcdefghijklmnopqrstuvwxyz")] || !pango_color_parse(&color, name))
    return FALSE;
  rgba[0] = color.red / 65535.0f;
  rgba[1] = color.green / 65535.0f;
  rgba[2] = color.blue / 65535.0f;
  return TRUE;
}

static gboolean parse_digits(const char *digits, float rgba[4]) {
  gsize n = strlen(digits), each = n < 6 ? 1 : 2;
  if (strspn(digits, "0123456789abcdef") != n || (n != 3 * each && n != 4 * each))
    return FALSE;
  for (gsize i = 0; i < n / each; i++) {
    int high = g_ascii_xdigit_value(digits[i * each]);
    rgba[i] = (16 * high + g_ascii_xdigit_value(digits[i * each + each - 1])) / 255.0f;
  }
  return TRUE;
}

/* Parses what follows the bracket in "rgb(255, 128, 0)" or "rgb(100% 50% 0% / 0.5)". */
static gboolean parse_numbers(const char *text, float rgba[4]) {
  int count = 0;
  for (; count < 4 && *text != ')'; count++) {
    char *end;
    double number = g_ascii_strtod(text, &end);
    number /= *end == '%' ? 100 : count < 3 ? 255 : 1;
    if (end == text || !(number >= 0 && number <= 1))
      return FALSE;
    rgba[count] = number;
    text = end + (*end == '%');
    text += strspn(text, " ,/");
  }
  return count >= 3 && g_str_equal(text, ")");
}

gboolean ib_color_parse(const char *text, float rgba[4]) {
  g_autofree char *plain = g_strstrip(g_ascii_strdown(text, -1));
  rgba[3] = 1;
  if (g_str_equal(plain, "none") || g_str_equal(plain, "transparent"))
    return parse_digits("0000", rgba);
  if (g_str_has_prefix(plain, "rgb(") || g_str_has_prefix(plain, "rgba("))
    return parse_numbers(strchr(plain, '(') + 1, rgba);
  return parse_name(plain, rgba) || parse_digits(plain + (*plain == '#'), rgba);
}

IbColor ib_color_from_srgb(const float rgba[4], const Babl *format) {
  IbColor color = {0};
  if (rgba[3] > 0)
    babl_process(babl_fish(babl_format("R'G'B'A float"), ib_color_format(format)), rgba, &color, 1);
  return color;
}

char *ib_color_print(IbColor color, const Babl *format) {
  guint8 rgba[4];
  babl_process(babl_fish(ib_color_format(format), babl_format("R'G'B'A u8")), &color, rgba, 1);
  if (rgba[3] == 0)
    return g_strdup("none");
  return rgba[3] == 255 ? g_strdup_printf("#%02x%02x%02x", rgba[0], rgba[1], rgba[2])
                        : g_strdup_printf("#%02x%02x%02x%02x", rgba[0], rgba[1], rgba[2], rgba[3]);
}
