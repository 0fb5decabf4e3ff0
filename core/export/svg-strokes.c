/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg-strokes.h"

#include "core/geom/swell.h"
#include "core/model/limits.h"
#include "core/render/paint-ops.h"

/* Steps of softness to a pixel, each of which has a filter. */
#define BLUR_STEPS 10

#define NOTHING "M0 0"

typedef enum {
  DATA,
  FILL,
  FILL_OPACITY,
  FILL_RULE,
  STROKE,
  STROKE_OPACITY,
  WIDTH,
  CAP,
  JOIN,
  FILTER,
  N_ATTRIBUTES,
} Attribute;

/* The group gives its paths the `usual` values that are not SVG's own. */
static const struct {
  const char *name, *usual;
} attributes[N_ATTRIBUTES] = {
    {"d", NOTHING},
    {"fill", "none"},
    {"fill-opacity", "1"},
    {"fill-rule", "evenodd"},
    {"stroke", "none"},
    {"stroke-opacity", "1"},
    {"stroke-width", "1"},
    {"stroke-linecap", "round"},
    {"stroke-linejoin", "round"},
    {"filter", "none"},
};
#define USUAL_VALUES                                                                               \
  "fill=\"none\" fill-rule=\"evenodd\" stroke-linecap=\"round\" stroke-linejoin=\"round\" "        \
  "stroke-miterlimit=\"10\""

typedef struct {
  const IbPath *source; /* of the first mark that it shows */
  IbSvgAttribute tracks[N_ATTRIBUTES];
} Path;

struct IbSvgStrokes {
  const IbSvgColors *ink;
  const IbSvgClock *clock;
  IbRect reach; /* of all soft strokes */
  gboolean uses_blur[IB_MAX_SOFTNESS * BLUR_STEPS + 1];

  /* What is waiting. */
  GArray *paths; /* Path */
  IbSvgAttribute display, opacity, blend;
  int start;
  gsize size;
};

static void clear_path(gpointer path) {
  for (int i = 0; i < N_ATTRIBUTES; i++)
    ib_svg_attribute_clear(&((Path *)path)->tracks[i]);
}

IbSvgStrokes *ib_svg_strokes_new(const IbSvgColors *ink, const IbSvgClock *clock) {
  IbSvgStrokes *strokes = g_new0(IbSvgStrokes, 1);
  strokes->ink = ink;
  strokes->clock = clock;
  strokes->paths = g_array_new(FALSE, TRUE, sizeof(Path));
  g_array_set_clear_func(strokes->paths, clear_path);
  return strokes;
}

static void start_afresh(IbSvgStrokes *strokes) {
  g_array_set_size(strokes->paths, 0);
  ib_svg_attribute_clear(&strokes->display);
  ib_svg_attribute_clear(&strokes->opacity);
  ib_svg_attribute_clear(&strokes->blend);
  strokes->size = 0;
}

void ib_svg_strokes_free(IbSvgStrokes *strokes) {
  start_afresh(strokes);
  g_array_unref(strokes->paths);
  g_free(strokes);
}

/* Sets a colour, and the opacity that is the next attribute. */
static void describe_paint(const IbSvgStrokes *strokes, const IbPaintOp *coat, char **values) {
  values[0] = ib_svg_color(strokes->ink, coat->color);
  values[1] = ib_svg_number(ib_svg_opacity(strokes->ink, coat->color, coat->opacity), 3);
}

static void describe_outline(IbSvgStrokes *strokes, const IbPaintOp *coat, char **values) {
  static const char *const caps[] = {"round", "butt", "square"};
  static const char *const joins[] = {"round", "miter", "bevel"};
  const IbPen *pen = &coat->drawn->style.pen;
  if (coat->drawn->pressure) {
    describe_paint(strokes, coat, &values[FILL]);
    values[FILL_RULE] = g_strdup("nonzero");
  } else {
    describe_paint(strokes, coat, &values[STROKE]);
    values[WIDTH] = ib_svg_number(pen->width, 2);
    values[CAP] = g_strdup(caps[pen->cap]);
    values[JOIN] = g_strdup(joins[pen->join]);
  }

  int blur = (int)lroundf(MIN(coat->softness, IB_MAX_SOFTNESS) * BLUR_STEPS);
  if (blur > 0) {
    values[FILTER] = g_strdup_printf("url(#blur-%d)", blur);
    strokes->uses_blur[blur] = TRUE;
    strokes->reach = ib_rect_union(strokes->reach, coat->bounds);
  }
}

static char *describe_shape(const IbPaintOp *coat) {
  GString *data = g_string_new(NULL);
  const IbDrawnStroke *drawn = coat->drawn;
  if (coat->lines) {
    for (guint i = 0; i < coat->lines->len; i++)
      ib_svg_append_line(data, coat->lines->pdata[i]);
  } else if (drawn->pressure) {
    g_autoptr(IbLine) edge =
        ib_line_swell(drawn->line, drawn->style.pen.width / 2, drawn->pressure);
    ib_svg_append_line(data, edge);
  } else {
    ib_svg_append_line(data, drawn->line);
  }
  return g_string_free(data, FALSE);
}

/* Whether one path can be both. */
static gboolean is_outline_of(const IbPaintOp *outline, const IbPaintOp *fill) {
  return fill->lines && fill->lines->len == 1 && !outline->lines && outline->drawn == fill->drawn &&
         !outline->drawn->pressure && outline->softness == 0;
}

static Path *path_at(IbSvgStrokes *strokes, guint index, const IbDrawnStroke *drawn) {
  if (index < strokes->paths->len)
    return &g_array_index(strokes->paths, Path, index);
  g_array_set_size(strokes->paths, index + 1);
  Path *path = &g_array_index(strokes->paths, Path, index);
  path->source = drawn->path;
  if (strokes->clock->now > strokes->start)
    ib_svg_attribute_set(&path->tracks[DATA], strokes->clock, NOTHING);
  return path;
}

/* Shows the first coat on a path, and the second too if it can. Returns how many it shows. */
static guint show_coats(IbSvgStrokes *strokes, const IbPaintOp *coats, guint n, Path *path) {
  char *values[N_ATTRIBUTES] = {[DATA] = describe_shape(coats)};
  guint shown = n > 1 && is_outline_of(&coats[1], &coats[0]) ? 2 : 1;
  for (const IbPaintOp *coat = coats; coat < coats + shown; coat++)
    if (coat->lines)
      describe_paint(strokes, coat, &values[FILL]);
    else
      describe_outline(strokes, coat, values);

  for (int i = 0; i < N_ATTRIBUTES; i++) {
    strokes->size += ib_svg_attribute_set(&path->tracks[i], strokes->clock,
                                          values[i] ? values[i] : attributes[i].usual);
    g_free(values[i]);
  }
  return shown;
}

static void set_group(IbSvgStrokes *strokes, const IbDrawing *drawing, const GArray *coats) {
  if (strokes->clock->now == strokes->start && strokes->start > 0)
    ib_svg_attribute_set(&strokes->display, strokes->clock, "none");
  ib_svg_attribute_set(&strokes->display, strokes->clock, "inline");

  IbColor color = coats->len > 0 ? g_array_index(coats, IbPaintOp, 0).color : strokes->ink->ground;
  g_autofree char *opacity =
      ib_svg_number(ib_svg_opacity(strokes->ink, color, drawing->opacity), 3);
  ib_svg_attribute_set(&strokes->opacity, strokes->clock, opacity);
  ib_svg_attribute_set(&strokes->blend, strokes->clock,
                       drawing->blend == IB_BLEND_MULTIPLY ? "multiply" : "normal");
}

gsize ib_svg_strokes_add(IbSvgStrokes *strokes, const IbDrawing *drawing) {
  g_autoptr(GArray) coats = ib_paint_ops_list(drawing);
  set_group(strokes, drawing, coats);
  guint used = 0;
  for (guint i = 0; i < coats->len; used++) {
    const IbPaintOp *coat = &g_array_index(coats, IbPaintOp, i);
    i += show_coats(strokes, coat, coats->len - i, path_at(strokes, used, coat->drawn));
  }
  for (; used < strokes->paths->len; used++)
    ib_svg_attribute_set(&g_array_index(strokes->paths, Path, used).tracks[DATA], strokes->clock,
                         NOTHING);
  return strokes->size;
}

static void write_path(const Path *path, const IbSvgClock *clock, GString *svg) {
  g_autofree char *name = ib_svg_escape(path->source->item.name);
  g_string_append_printf(svg, "<path data-name=\"%s\"", name);
  for (int i = 0; i < N_ATTRIBUTES; i++)
    ib_svg_attribute_write(&path->tracks[i], attributes[i].name,
                           i == DATA ? NULL : attributes[i].usual, svg);
  g_string_append_c(svg, '>');
  for (int i = 0; i < N_ATTRIBUTES; i++)
    ib_svg_attribute_write_animation(&path->tracks[i], attributes[i].name, clock, svg);
  g_string_append(svg, "</path>\n");
}

void ib_svg_strokes_write(IbSvgStrokes *strokes, GString *svg) {
  const IbSvgClock *clock = strokes->clock;
  if (clock->now < clock->duration)
    ib_svg_attribute_set(&strokes->display, clock, "none");

  g_string_append(svg, "<g " USUAL_VALUES);
  ib_svg_attribute_write(&strokes->display, "display", "inline", svg);
  ib_svg_attribute_write(&strokes->opacity, "opacity", "1", svg);
  ib_svg_attribute_write(&strokes->blend, "class", "normal", svg);
  g_string_append_c(svg, '>');
  ib_svg_attribute_write_animation(&strokes->display, "display", clock, svg);
  ib_svg_attribute_write_animation(&strokes->opacity, "opacity", clock, svg);
  ib_svg_attribute_write_animation(&strokes->blend, "class", clock, svg);
  g_string_append_c(svg, '\n');
  for (guint i = 0; i < strokes->paths->len; i++)
    write_path(&g_array_index(strokes->paths, Path, i), clock, svg);
  g_string_append(svg, "</g>\n");

  start_afresh(strokes);
  strokes->start = clock->now % clock->duration;
}

void ib_svg_strokes_write_filters(const IbSvgStrokes *strokes, GString *svg) {
  IbRect reach = strokes->reach;
  for (int blur = 0; blur < (int)G_N_ELEMENTS(strokes->uses_blur); blur++) {
    if (!strokes->uses_blur[blur])
      continue;
    g_autofree char *deviation = ib_svg_number((double)blur / BLUR_STEPS, 2);
    g_string_append_printf(
        svg,
        "<filter id=\"blur-%d\" filterUnits=\"userSpaceOnUse\" x=\"%d\" "
        "y=\"%d\" width=\"%d\" height=\"%d\" color-interpolation-filters=\"sRGB\">"
        "<feGaussianBlur stdDeviation=\"%s\"/></filter>\n",
        blur, reach.x, reach.y, reach.width, reach.height, deviation);
  }
}
