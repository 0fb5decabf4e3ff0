/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/svg.h"

#include "core/document/color.h"
#include "core/document/schema.h"
#include "core/export/svg-text.h"

#define PLACES 3

static void append_number(GString *svg, const char *before, double value) {
  g_string_append(svg, before);
  ib_svg_append_number(svg, value, PLACES);
}

static void append_point(GString *svg, const char *before, IbPoint point) {
  append_number(svg, before, point.x);
  append_number(svg, ",", point.y);
}

/* A lone anchor is a segment of no length, which a round cap shows as a dot. */
static void append_curve(GString *svg, const IbCurve *curve) {
  append_point(svg, "M", curve->nodes[0].anchor);
  for (guint i = 0; i < MAX(curve->n - !curve->closed, 1); i++) {
    IbNode to = curve->nodes[(i + 1) % curve->n];
    append_point(svg, " C", curve->nodes[i].out);
    append_point(svg, " ", to.in);
    append_point(svg, " ", to.anchor);
  }
  g_string_append(svg, curve->closed ? " Z" : "");
}

static void append_paint(GString *svg, const char *name, IbColor color, const Babl *format) {
  g_autofree char *text = ib_color_print(color, format);
  g_string_append_printf(svg, " %s=\"%.7s\"", name, text);
  if (color.a > 0 && color.a < 1) {
    g_string_append_printf(svg, " %s-opacity", name);
    append_number(svg, "=\"", color.a);
    g_string_append_c(svg, '"');
  }
}

/* The fill of the first closed stroke in the path that starts at that shape. */
static IbColor path_fill(const GArray *shapes, guint first) {
  const IbShape *all = (IbShape *)shapes->data;
  for (guint i = first; i < shapes->len && (i == first || all[i].continues); i++)
    if (all[i].curve->closed)
      return all[i].style.fill;
  return (IbColor){0};
}

static void open_path(GString *svg, const IbShape *shape, IbColor fill, const Babl *format) {
  const IbStyle *style = &shape->style;
  g_string_append(svg, "  <path");
  append_paint(svg, "stroke", style->color, format);
  append_paint(svg, "fill", fill, format);
  append_number(svg, " fill-rule=\"evenodd\" stroke-width=\"", style->pen.width);
  g_string_append_printf(svg, "\" stroke-linecap=\"%s\" stroke-linejoin=\"%s",
                         ib_cap_words[style->pen.cap].name, ib_join_words[style->pen.join].name);
  if (style->pen.dashes.n > 0) {
    g_autofree char *dashes = ib_svg_dash_array(&style->pen.dashes);
    g_string_append_printf(svg, "\" stroke-dasharray=\"%s", dashes);
    append_number(svg, "\" stroke-dashoffset=\"", style->pen.dashes.offset);
  }
  for (guint i = 0; shape->pressure && i < shape->pressure->len; i++)
    append_number(svg, i == 0 ? "\" " IB_SVG_PRESSURE "=\"" : " ",
                  g_array_index(shape->pressure, float, i));
  g_string_append(svg, "\" d=\"");
}

char *ib_shapes_to_svg(const GArray *shapes, const IbSnapshot *image) {
  GString *svg = g_string_new(NULL);
  int width = image->canvas.width, height = image->canvas.height;
  g_string_printf(svg,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                  "viewBox=\"0 0 %d %d\">\n",
                  width, height, width, height);
  const IbShape *all = (IbShape *)shapes->data;
  for (guint i = 0; i < shapes->len; i++) {
    if (i == 0 || !all[i].continues)
      open_path(svg, &all[i], path_fill(shapes, i), image->format);
    append_curve(svg, all[i].curve);
    g_string_append(svg, i + 1 < shapes->len && all[i + 1].continues ? " " : "\"/>\n");
  }
  return g_string_free(g_string_append(svg, "</svg>\n"), FALSE);
}
