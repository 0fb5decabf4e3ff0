/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg-strokes.h"

#include "core/geom/swell.h"
#include "core/model/limits.h"
#include "core/render/paint-ops.h"

/* Softness is rounded to this many steps per pixel, and each step that is used gets a filter. */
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

/* A path leaves out an attribute that has its `inherited` value. The group sets those that are not
 * SVG's defaults. */
static const struct {
  const char *name, *inherited;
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
#define INHERITED_VALUES                                                                           \
  "fill=\"none\" fill-rule=\"evenodd\" stroke-linecap=\"round\" stroke-linejoin=\"round\" "        \
  "stroke-miterlimit=\"10\""

typedef struct {
  const IbPath *source; /* of the first stroke that it shows */
  IbSvgAttribute attributes[N_ATTRIBUTES];
} Path;

struct IbSvgStrokes {
  const IbSvgColors *colors;
  const IbSvgClock *clock;
  IbRect reach; /* of all soft strokes */
  gboolean uses_blur[IB_MAX_SOFTNESS * BLUR_STEPS + 1];

  /* The frames that have not yet been written. */
  GArray *paths; /* Path */
  IbSvgAttribute display, opacity, blend;
  int start;
  gsize size;
};

static void clear_path(gpointer path) {
  for (int i = 0; i < N_ATTRIBUTES; i++)
    ib_svg_attribute_clear(&((Path *)path)->attributes[i]);
}

IbSvgStrokes *ib_svg_strokes_new(const IbSvgColors *colors, const IbSvgClock *clock) {
  IbSvgStrokes *strokes = g_new0(IbSvgStrokes, 1);
  strokes->colors = colors;
  strokes->clock = clock;
  strokes->paths = g_array_new(FALSE, TRUE, sizeof(Path));
  g_array_set_clear_func(strokes->paths, clear_path);
  return strokes;
}

static void clear_pending(IbSvgStrokes *strokes) {
  g_array_set_size(strokes->paths, 0);
  ib_svg_attribute_clear(&strokes->display);
  ib_svg_attribute_clear(&strokes->opacity);
  ib_svg_attribute_clear(&strokes->blend);
  strokes->size = 0;
}

void ib_svg_strokes_free(IbSvgStrokes *strokes) {
  clear_pending(strokes);
  g_array_unref(strokes->paths);
  g_free(strokes);
}

/* Sets a colour, and the opacity that is the next attribute. */
static void describe_paint(const IbSvgStrokes *strokes, const IbPaintOp *op, char **values) {
  values[0] = ib_svg_color(strokes->colors, op->color);
  values[1] = ib_svg_number(ib_svg_opacity(strokes->colors, op->color, op->opacity), 3);
}

static void describe_outline(IbSvgStrokes *strokes, const IbPaintOp *op, char **values) {
  static const char *const caps[] = {"round", "butt", "square"};
  static const char *const joins[] = {"round", "miter", "bevel"};
  const IbPen *pen = &op->drawn->style.pen;
  if (op->drawn->pressure) {
    describe_paint(strokes, op, &values[FILL]);
    values[FILL_RULE] = g_strdup("nonzero");
  } else {
    describe_paint(strokes, op, &values[STROKE]);
    values[WIDTH] = ib_svg_number(pen->width, 2);
    values[CAP] = g_strdup(caps[pen->cap]);
    values[JOIN] = g_strdup(joins[pen->join]);
  }

  int blur = (int)lroundf(MIN(op->softness, IB_MAX_SOFTNESS) * BLUR_STEPS);
  if (blur > 0) {
    values[FILTER] = g_strdup_printf("url(#blur-%d)", blur);
    strokes->uses_blur[blur] = TRUE;
    strokes->reach = ib_rect_union(strokes->reach, op->bounds);
  }
}

static char *describe_shape(const IbPaintOp *op) {
  GString *data = g_string_new(NULL);
  const IbDrawnStroke *drawn = op->drawn;
  if (op->lines) {
    for (guint i = 0; i < op->lines->len; i++)
      ib_svg_append_line(data, op->lines->pdata[i]);
  } else if (drawn->pressure) {
    g_autoptr(IbLine) edge =
        ib_line_swell(drawn->line, drawn->style.pen.width / 2, drawn->pressure);
    ib_svg_append_line(data, edge);
  } else {
    ib_svg_append_line(data, drawn->line);
  }
  return g_string_free(data, FALSE);
}

/* Whether one element can draw both the fill and the outline. */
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
    ib_svg_attribute_set(&path->attributes[DATA], strokes->clock, NOTHING);
  return path;
}

/* Shows the first operation on a path, and the second too if it can. Returns how many it shows. */
static guint show_ops(IbSvgStrokes *strokes, const IbPaintOp *ops, guint n, Path *path) {
  char *values[N_ATTRIBUTES] = {[DATA] = describe_shape(ops)};
  guint shown = n > 1 && is_outline_of(&ops[1], &ops[0]) ? 2 : 1;
  for (const IbPaintOp *op = ops; op < ops + shown; op++)
    if (op->lines)
      describe_paint(strokes, op, &values[FILL]);
    else
      describe_outline(strokes, op, values);

  for (int i = 0; i < N_ATTRIBUTES; i++) {
    strokes->size += ib_svg_attribute_set(&path->attributes[i], strokes->clock,
                                          values[i] ? values[i] : attributes[i].inherited);
    g_free(values[i]);
  }
  return shown;
}

static void set_group(IbSvgStrokes *strokes, const IbDrawing *drawing, const GArray *ops) {
  if (strokes->clock->now == strokes->start && strokes->start > 0)
    ib_svg_attribute_set(&strokes->display, strokes->clock, "none");
  ib_svg_attribute_set(&strokes->display, strokes->clock, "inline");

  IbColor color =
      ops->len > 0 ? g_array_index(ops, IbPaintOp, 0).color : strokes->colors->background;
  g_autofree char *opacity =
      ib_svg_number(ib_svg_opacity(strokes->colors, color, drawing->opacity), 3);
  ib_svg_attribute_set(&strokes->opacity, strokes->clock, opacity);
  ib_svg_attribute_set(&strokes->blend, strokes->clock,
                       drawing->blend == IB_BLEND_MULTIPLY ? "multiply" : "normal");
}

gsize ib_svg_strokes_add(IbSvgStrokes *strokes, const IbDrawing *drawing) {
  g_autoptr(GArray) ops = ib_paint_ops_list(drawing);
  set_group(strokes, drawing, ops);
  guint used = 0;
  for (guint i = 0; i < ops->len; used++) {
    const IbPaintOp *op = &g_array_index(ops, IbPaintOp, i);
    i += show_ops(strokes, op, ops->len - i, path_at(strokes, used, op->drawn));
  }
  for (; used < strokes->paths->len; used++)
    ib_svg_attribute_set(&g_array_index(strokes->paths, Path, used).attributes[DATA],
                         strokes->clock, NOTHING);
  return strokes->size;
}

static void write_path(const Path *path, const IbSvgClock *clock, GString *svg) {
  g_autofree char *name = ib_svg_escape(path->source->item.name);
  g_string_append_printf(svg, "<path data-name=\"%s\"", name);
  for (int i = 0; i < N_ATTRIBUTES; i++)
    ib_svg_attribute_write(&path->attributes[i], attributes[i].name,
                           i == DATA ? NULL : attributes[i].inherited, svg);
  g_string_append_c(svg, '>');
  for (int i = 0; i < N_ATTRIBUTES; i++)
    ib_svg_attribute_write_animation(&path->attributes[i], attributes[i].name, clock, svg);
  g_string_append(svg, "</path>\n");
}

void ib_svg_strokes_write(IbSvgStrokes *strokes, GString *svg) {
  const IbSvgClock *clock = strokes->clock;
  if (clock->now < clock->duration)
    ib_svg_attribute_set(&strokes->display, clock, "none");

  g_string_append(svg, "<g " INHERITED_VALUES);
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

  clear_pending(strokes);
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
