/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg-text.h"

#include "core/geom/curve-fit.h"

/* The error in pixels allowed in fitting a curve, and the decimal places of its coordinates. */
#define TOLERANCE 0.08f
#define PLACES 2
#define STEPS_PER_PIXEL 100.0

/* Dashes have one more place, since their errors add up along the line. */
#define DASH_PLACES 3

void ib_svg_append_number(GString *svg, double value, int places) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE], *end = digits + sizeof digits, *start = end;
  gint64 units = llround(fabs(value) * pow(10, places));
  gboolean is_negative = value < 0 && units > 0;
  for (; places > 0 && units % 10 == 0; places--)
    units /= 10;
  for (int place = 0; units > 0 || place <= places; place++, units /= 10) {
    if (place == places && place > 0)
      *--start = '.';
    *--start = (char)('0' + units % 10);
  }
  if (is_negative)
    *--start = '-';
  g_string_append_len(svg, start, end - start);
}

char *ib_svg_number(double value, int places) {
  GString *text = g_string_new(NULL);
  ib_svg_append_number(text, value, places);
  return g_string_free(text, FALSE);
}

char *ib_svg_escape(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autoptr(GString) legal = g_string_new(NULL);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    /* XML has no way at all to write these. */
    gunichar letter = g_utf8_get_char(at);
    g_string_append_unichar(legal,
                            letter < ' ' || letter == 0xfffe || letter == 0xffff ? ' ' : letter);
  }
  return g_markup_escape_text(legal->str, -1);
}

/* Both ends are rounded before they are subtracted, so that rounding never adds up. */
static void append_step(GString *data, IbPoint from, IbPoint to) {
  for (int axis = 0; axis < 2; axis++) {
    double steps = round(to.raw[axis] * STEPS_PER_PIXEL) - round(from.raw[axis] * STEPS_PER_PIXEL);
    if (steps >= 0 && g_ascii_isdigit(data->str[data->len - 1]))
      g_string_append_c(data, ' ');
    ib_svg_append_number(data, steps / STEPS_PER_PIXEL, PLACES);
  }
}

static gboolean lies_between(IbPoint handle, IbPoint a, IbPoint b) {
  return ib_segment_distance(handle, a, b) < 1 / STEPS_PER_PIXEL;
}

static void append_segment(GString *data, const IbNode *from, const IbNode *to) {
  if (lies_between(from->out, from->anchor, to->anchor) &&
      lies_between(to->in, from->anchor, to->anchor)) {
    g_string_append_c(data, 'l');
  } else {
    g_string_append_c(data, 'c');
    append_step(data, from->anchor, from->out);
    append_step(data, from->anchor, to->in);
  }
  append_step(data, from->anchor, to->anchor);
}

static void append_fitted(GString *data, const IbLine *line, const IbCurve *curve) {
  g_string_append_c(data, 'M');
  append_step(data, ib_point(0, 0), curve->nodes[0].anchor);
  for (guint i = 0; i + 1 < curve->n + (curve->closed && line->n > 1); i++)
    append_segment(data, &curve->nodes[i], &curve->nodes[(i + 1) % curve->n]);
  /* A single point shows as a dot only if it is closed. */
  if (curve->closed || curve->n == 1)
    g_string_append_c(data, 'z');
}

void ib_svg_append_line(GString *data, const IbLine *line) {
  g_autoptr(IbCurve) curve = ib_curve_fit(line, TOLERANCE);
  append_fitted(data, line, curve);
}

void ib_svg_append_dashed_line(GString *data, const IbLine *line) {
  g_autoptr(IbCurve) curve = ib_curve_fit_from_start(line, TOLERANCE);
  append_fitted(data, line, curve);
}

char *ib_svg_dash_array(const IbDashes *dashes) {
  GString *text = g_string_new(dashes->n > 0 ? "" : "0");
  for (guint i = 0; i < dashes->n; i++)
    ib_svg_append_number(g_string_append(text, i > 0 ? " " : ""), dashes->lengths[i], DASH_PLACES);
  return g_string_free(text, FALSE);
}
