/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/svg-strokes.h"

#include "core/export/svg-modes.h"
#include "core/geom/swell.h"
#include "core/model/limits.h"
#include "core/render/paint-ops.h"

/* Softness is rounded to this many steps per pixel, and each step that is used gets a filter. */
#define BLUR_STEPS 10

/* The opacity of masked paint is rounded to this many steps, and each step gets a filter too. */
#define COAT_STEPS 10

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
  DASHES,
  DASH_OFFSET,
  FILTER,
  MASK,
  N_ATTRIBUTES,
} Attribute;

/* A path leaves out an attribute that has its `inherited` value. The group sets those that are not
 * SVG's defaults. No paint is "transparent", since Chromium animates "none" as black. */
static const struct {
  const char *name, *inherited;
} attributes[N_ATTRIBUTES] = {
    {"d", NOTHING},
    {"fill", "transparent"},
    {"fill-opacity", "1"},
    {"fill-rule", "evenodd"},
    {"stroke", "transparent"},
    {"stroke-opacity", "1"},
    {"stroke-width", "1"},
    {"stroke-linecap", "round"},
    {"stroke-linejoin", "round"},
    {"stroke-dasharray", "0"},
    {"stroke-dashoffset", "0"},
    {"filter", "none"},
    {"mask", "none"},
};
#define INHERITED_VALUES                                                                           \
  "fill=\"none\" fill-rule=\"evenodd\" stroke-linecap=\"round\" stroke-linejoin=\"round\" "        \
  "stroke-miterlimit=\"10\""

typedef struct {
  const IbPath *source; /* of the first stroke that it shows */
  IbSvgAttribute attributes[N_ATTRIBUTES];

  /* The mask that leaves it out where other outlines of its shape lie in front. */
  GArray *holes;       /* Path: those outlines, in black; NULL if it never has any */
  IbSvgAttribute coat; /* the mask's filter */
  guint mask_id;       /* unique within the file */
  IbRect bounds;       /* of all that it shows while it is masked */
} Path;

struct IbSvgStrokes {
  const IbSvgColors *colors;
  const IbSvgClock *clock;
  IbRect reach; /* of all soft strokes */
  gboolean uses_blur[IB_MAX_SOFTNESS * BLUR_STEPS + 1];
  gboolean uses_coat[COAT_STEPS];
  guint masks; /* how many there have been */

  /* The frames that have not yet been written. */
  GArray *paths; /* Path */
  IbSvgAttribute display, opacity, blend;
  int start;
  gsize size;
};

static void clear_path(gpointer path) {
  for (int i = 0; i < N_ATTRIBUTES; i++)
    ib_svg_attribute_clear(&((Path *)path)->attributes[i]);
  g_clear_pointer(&((Path *)path)->holes, g_array_unref);
  ib_svg_attribute_clear(&((Path *)path)->coat);
}

static GArray *new_paths(void) {
  GArray *paths = g_array_new(FALSE, TRUE, sizeof(Path));
  g_array_set_clear_func(paths, clear_path);
  return paths;
}

IbSvgStrokes *ib_svg_strokes_new(const IbSvgColors *colors, const IbSvgClock *clock) {
  IbSvgStrokes *strokes = g_new0(IbSvgStrokes, 1);
  strokes->colors = colors;
  strokes->clock = clock;
  strokes->paths = new_paths();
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
  const IbPen *pen = &op->pen;
  if (op->drawn->pressure) {
    describe_paint(strokes, op, &values[FILL]);
    values[FILL_RULE] = g_strdup("nonzero");
  } else {
    describe_paint(strokes, op, &values[STROKE]);
    values[WIDTH] = ib_svg_number(pen->width, 2);
    values[CAP] = g_strdup(caps[pen->cap]);
    values[JOIN] = g_strdup(joins[pen->join]);
    values[DASHES] = ib_svg_dash_array(&pen->dashes);
    values[DASH_OFFSET] = ib_svg_number(pen->dashes.offset, 2);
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
  const GPtrArray *lines = op->lines ? op->lines : op->dashes;
  if (op->pen.dashes.n > 0) {
    ib_svg_append_dashed_line(data, drawn->line);
  } else if (lines) {
    g_string_append(data, lines->len == 0 ? NOTHING : "");
    for (guint i = 0; i < lines->len; i++)
      ib_svg_append_line(data, lines->pdata[i]);
  } else if (drawn->pressure) {
    g_autoptr(IbLine) edge =
        ib_line_swell(drawn->line, op->pen.width / 2, drawn->pressure, IB_CAP_ROUND);
    ib_svg_append_line(data, edge);
  } else {
    ib_svg_append_line(data, drawn->line);
  }
  return g_string_free(data, FALSE);
}

/* Whether one element can draw both the fill and the outline. */
static gboolean is_outline_of(const IbPaintOp *outline, const IbPaintOp *fill) {
  return fill->lines && fill->lines->len == 1 && !outline->lines && outline->drawn == fill->drawn &&
         !outline->drawn->pressure && outline->softness == 0 && !outline->dashes &&
         !outline->in_front;
}

static Path *path_at(const IbSvgStrokes *strokes, GArray *paths, guint index,
                     const IbDrawnStroke *drawn) {
  if (index < paths->len)
    return &g_array_index(paths, Path, index);
  g_array_set_size(paths, index + 1);
  Path *path = &g_array_index(paths, Path, index);
  path->source = drawn->path;
  if (strokes->clock->now > strokes->start)
    ib_svg_attribute_set(&path->attributes[DATA], strokes->clock, NOTHING);
  return path;
}

/* Shows the first operation on a path, and the second too if it can. Returns how many it shows. */
static guint show_ops(IbSvgStrokes *strokes, const IbPaintOp *ops, guint n, Path *path) {
  char *values[N_ATTRIBUTES] = {[DATA] = describe_shape(ops)};
  guint shown = n > 1 && is_outline_of(&ops[1], &ops[0]) ? 2 : 1;
  if (ops->lines && ops->shading->is_nonzero)
    values[FILL_RULE] = g_strdup("nonzero");
  for (const IbPaintOp *op = ops; op < ops + shown; op++)
    if (op->lines)
      describe_paint(strokes, op, &values[FILL]);
    else
      describe_outline(strokes, op, values);
  values[MASK] = ops->in_front ? g_strdup_printf("url(#mask-%u)", path->mask_id) : NULL;

  for (int i = 0; i < N_ATTRIBUTES; i++) {
    strokes->size += ib_svg_attribute_set(&path->attributes[i], strokes->clock,
                                          values[i] ? values[i] : attributes[i].inherited);
    g_free(values[i]);
  }
  return shown;
}

/* Empties the paths from `first` on. */
static void hide_paths(const IbSvgStrokes *strokes, GArray *paths, guint first) {
  for (guint i = first; i < paths->len; i++)
    ib_svg_attribute_set(&g_array_index(paths, Path, i).attributes[DATA], strokes->clock, NOTHING);
}

/* Shows the outlines that are in front of `op` in its path's mask. */
static void show_holes(IbSvgStrokes *strokes, const IbPaintOp *op, Path *path) {
  if (!path->holes) {
    path->holes = new_paths();
    path->mask_id = ++strokes->masks;
  }
  path->bounds = ib_rect_union(path->bounds, op->bounds);
  float opacity = ib_svg_opacity(strokes->colors, op->color, op->opacity);
  int step = MIN((int)lroundf(opacity * COAT_STEPS), COAT_STEPS - 1);
  g_autofree char *filter = g_strdup_printf("url(#coat-%d)", step);
  ib_svg_attribute_set(&path->coat, strokes->clock, filter);
  strokes->uses_coat[step] = TRUE;

  for (guint i = 0; i < op->in_front->len; i++) {
    IbPaintOp hole = *(const IbPaintOp *)op->in_front->pdata[i];
    hole.color = (IbColor){.a = 1};
    hole.opacity = 1;
    hole.in_front = NULL;
    show_ops(strokes, &hole, 1, path_at(strokes, path->holes, i, hole.drawn));
  }
  hide_paths(strokes, path->holes, op->in_front->len);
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
  ib_svg_attribute_set(&strokes->blend, strokes->clock, ib_svg_mode(drawing->blend));
}

gsize ib_svg_strokes_add(IbSvgStrokes *strokes, const IbDrawing *drawing) {
  g_autoptr(GArray) ops = ib_paint_ops_list(drawing);
  set_group(strokes, drawing, ops);
  guint used = 0;
  for (guint i = 0; i < ops->len; used++) {
    const IbPaintOp *op = &g_array_index(ops, IbPaintOp, i);
    Path *path = path_at(strokes, strokes->paths, used, op->drawn);
    if (op->in_front)
      show_holes(strokes, op, path);
    i += show_ops(strokes, op, ops->len - i, path);
  }
  hide_paths(strokes, strokes->paths, used);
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

static void write_mask(const Path *path, const IbSvgClock *clock, GString *svg) {
  g_autofree char *area =
      g_strdup_printf("x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", path->bounds.x,
                      path->bounds.y, path->bounds.width, path->bounds.height);
  g_string_append_printf(svg, "<mask id=\"mask-%u\" maskUnits=\"userSpaceOnUse\" %s><g",
                         path->mask_id, area);
  ib_svg_attribute_write(&path->coat, "filter", NULL, svg);
  g_string_append_c(svg, '>');
  ib_svg_attribute_write_animation(&path->coat, "filter", clock, svg);
  g_string_append_printf(svg, "<rect %s fill=\"#fff\"/>\n", area);
  for (guint i = 0; i < path->holes->len; i++)
    write_path(&g_array_index(path->holes, Path, i), clock, svg);
  g_string_append(svg, "</g></mask>\n");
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
  for (guint i = 0; i < strokes->paths->len; i++) {
    const Path *path = &g_array_index(strokes->paths, Path, i);
    if (path->holes)
      write_mask(path, clock, svg);
    write_path(path, clock, svg);
  }
  g_string_append(svg, "</g>\n");

  clear_pending(strokes);
  strokes->start = clock->now % clock->duration;
}

/* At the anti-aliased edge of a hole, two partial coats add up to less than a whole one, and would
 * leave a pale hairline. This curve opens the mask there by what is missing. */
static void write_coat_filter(int step, GString *svg) {
  g_autoptr(GString) table = g_string_new("0");
  for (int i = 1; i <= 2 * COAT_STEPS; i++) {
    double open = i / (2.0 * COAT_STEPS), opacity = (double)step / COAT_STEPS;
    ib_svg_append_number(g_string_append_c(table, ' '), open / (1 - opacity * (1 - open)), 3);
  }
  g_string_append_printf(
      svg, "<filter id=\"coat-%d\" color-interpolation-filters=\"sRGB\"><feComponentTransfer>",
      step);
  for (const char *channel = "RGB"; *channel; channel++)
    g_string_append_printf(svg, "<feFunc%c type=\"table\" tableValues=\"%s\"/>", *channel,
                           table->str);
  g_string_append(svg, "</feComponentTransfer></filter>\n");
}

void ib_svg_strokes_write_filters(const IbSvgStrokes *strokes, GString *svg) {
  for (int step = 0; step < COAT_STEPS; step++)
    if (strokes->uses_coat[step])
      write_coat_filter(step, svg);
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
