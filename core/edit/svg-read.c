/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/svg.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/document/color.h"
#include "core/document/schema.h"
#include "core/edit/svg-path.h"
#include "core/model/limits.h"
#include "core/model/report.h"

/* Each shape becomes a path in GIMP, whose Paths dialog is unusable long before this many. */
#define MOST_SHAPES 2000

/* The state that an element's children inherit. Paints are in sRGB. */
typedef struct {
  IbAffine map;
  float stroke[4], fill[4];
  float stroke_opacity, fill_opacity, opacity;
  IbPen pen; /* without its dashes */
  float dashes[IB_MAX_DASHES], dash_offset;
  guint n_dashes;
  float color[4];                   /* what "currentColor" stands for */
  gboolean is_hidden, is_invisible; /* a child can undo only the second */
} Context;

typedef struct {
  GArray *contexts; /* one for each open element, over that of the document */
  GArray *shapes;
  const Babl *format;
} Reader;

/* An element's attributes, overridden by the properties in its "style". */
typedef GHashTable Properties;

static Properties *read_properties(const char **names, const char **values) {
  Properties *properties = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  for (; *names; names++, values++)
    g_hash_table_insert(properties, g_strdup(*names), g_strdup(*values));
  const char *style = g_hash_table_lookup(properties, "style");
  g_auto(GStrv) rules = g_strsplit(style ? style : "", ";", -1);
  for (char **rule = rules; *rule; rule++) {
    g_auto(GStrv) sides = g_strsplit(*rule, ":", 2);
    if (g_strv_length(sides) == 2)
      g_hash_table_insert(properties, g_strdup(g_strstrip(sides[0])),
                          g_strdup(g_strstrip(sides[1])));
  }
  return properties;
}

static const char *text_of(Properties *properties, const char *name) {
  const char *text = g_hash_table_lookup(properties, name);
  return text ? text : "";
}

/* In CSS pixels. A percentage counts as not given. */
static float parse_length(const char *text, float otherwise) {
  static const struct {
    const char *unit;
    float pixels;
  } units[] = {{"", 1},   {"px", 1}, {"pt", 96 / 72.0f}, {"mm", 96 / 25.4f}, {"cm", 96 / 2.54f},
               {"in", 96}};
  float number;
  gboolean is_given = ib_svg_read_number(&text, &number);
  for (gsize i = 0; is_given && i < G_N_ELEMENTS(units); i++)
    if (g_str_equal(text, units[i].unit))
      return number * units[i].pixels;
  return otherwise;
}

static float length_of(Properties *properties, const char *name, float otherwise) {
  return parse_length(text_of(properties, name), otherwise);
}

/* Sets the lengths that the element gives, as they are written. Any word that is not a length, such
 * as "none", is kept as a negative one, which makes the line solid. */
static void read_dashes(Properties *properties, Context *context) {
  const char *text = text_of(properties, "stroke-dasharray");
  context->dash_offset = length_of(properties, "stroke-dashoffset", context->dash_offset);
  if (!*text || g_str_equal(text, "inherit"))
    return;
  g_auto(GStrv) words = g_strsplit_set(text, ", \t\r\n", -1);
  context->n_dashes = 0;
  for (char **word = words; *word && context->n_dashes < IB_MAX_DASHES; word++)
    if (**word)
      context->dashes[context->n_dashes++] = parse_length(*word, -1);
}

static IbAffine one_transform(const char *name, const float *v, int n) {
  IbAffine map = ib_affine_identity();
  if (g_str_has_prefix(name, "matrix"))
    return (IbAffine){ib_point(v[0], v[1]), ib_point(v[2], v[3]), ib_point(v[4], v[5])};
  if (g_str_has_prefix(name, "translate"))
    return ib_affine_shift(ib_point(v[0], v[1]));
  if (g_str_has_prefix(name, "rotate"))
    return ib_affine_of(ib_similarity_through(ib_polar(1, glm_rad(v[0])), ib_point(v[1], v[2]),
                                              ib_point(v[1], v[2])));
  if (g_str_has_prefix(name, "scale"))
    return (IbAffine){ib_point(v[0], 0), ib_point(0, v[n > 1]), map.shift};
  map.y.x = g_str_has_prefix(name, "skewX") ? tanf(glm_rad(v[0])) : 0;
  map.x.y = g_str_has_prefix(name, "skewY") ? tanf(glm_rad(v[0])) : 0;
  return map;
}

static IbAffine read_transform(const char *text, IbAffine outer) {
  for (const char *open; (open = strchr(text, '('));) {
    const char *name = text + strspn(text, " \t\r\n,)");
    float values[6] = {0};
    int n = 0;
    for (text = open + 1; n < 6 && ib_svg_read_number(&text, &values[n]);)
      n++;
    outer = ib_affine_then(one_transform(name, values, n), outer);
  }
  return outer;
}

/* The share of the spare room along an axis, 'x' or 'Y', that goes before the picture. */
static float alignment_of(const char *aspect, char axis) {
  const char *word = strchr(aspect, axis);
  return !word                               ? 0.5f
         : g_str_has_prefix(word + 1, "Min") ? 0
         : g_str_has_prefix(word + 1, "Max") ? 1
                                             : 0.5f;
}

/* A side that is not given follows from the other. */
static IbAffine read_view_box(Properties *properties, IbAffine outer) {
  const char *text = text_of(properties, "viewBox"),
             *aspect = text_of(properties, "preserveAspectRatio");
  float box[4];
  for (int i = 0; i < 4; i++)
    if (!ib_svg_read_number(&text, &box[i]) || (i > 1 && box[i] <= 0))
      return outer;
  float width =
      length_of(properties, "width", length_of(properties, "height", box[3]) * box[2] / box[3]);
  IbPoint size = ib_point(width, length_of(properties, "height", width * box[3] / box[2]));
  IbPoint zoom = ib_point(size.x / box[2], size.y / box[3]);
  if (!strstr(aspect, "none"))
    zoom = glms_vec2_fill(strstr(aspect, "slice") ? MAX(zoom.x, zoom.y) : MIN(zoom.x, zoom.y));
  IbPoint corner = ib_point((size.x - zoom.x * box[2]) * alignment_of(aspect, 'x'),
                            (size.y - zoom.y * box[3]) * alignment_of(aspect, 'Y'));
  IbAffine stretch = {.x = ib_point(zoom.x, 0), .y = ib_point(0, zoom.y)};
  return ib_affine_then(ib_affine_through(stretch, ib_point(box[0], box[1]), corner), outer);
}

/* Parses "hsl(120, 100%, 25%)", or the same with spaces, "deg" or an alpha. */
static gboolean parse_hsl(const char *text, float rgba[4]) {
  if (g_ascii_strncasecmp(text, "hsl", 3) != 0 || !strchr(text, '('))
    return FALSE;
  float values[4] = {[3] = 1};
  text = strchr(text, '(') + 1;
  float number;
  for (int i = 0; i < 4 && ib_svg_read_number(&text, &number); i++) {
    values[i] = number / (i > 0 && (i < 3 || *text == '%') ? 100 : 1);
    text += strspn(text, "%deg /");
  }
  float light = ib_clamp01(values[2]), chroma = ib_clamp01(values[1]) * MIN(light, 1 - light);
  for (int c = 0; c < 3; c++) {
    float sector = fmodf(fmodf(values[0] / 30, 12) + 24 - 4 * c, 12);
    rgba[c] = light - chroma * fmaxf(-1, fminf(fminf(sector - 3, 9 - sector), 1));
  }
  rgba[3] = ib_clamp01(values[3]);
  return TRUE;
}

static void read_paint(Properties *properties, const char *name, const float current[4],
                       float rgba[4]) {
  const char *text = text_of(properties, name);
  if (g_ascii_strcasecmp(text, "currentColor") == 0)
    memmove(rgba, current, 4 * sizeof *rgba);
  else if (*text && !g_str_equal(text, "inherit") && !parse_hsl(text, rgba) &&
           !ib_color_parse(text, rgba))
    ib_color_parse("gray", rgba);
}

static int read_word(Properties *properties, const char *name, const IbChoice *words,
                     int otherwise) {
  int word = ib_word_find(words, text_of(properties, name));
  return word < 0 ? otherwise : word;
}

static Context inherit(Context context, const char *element, Properties *properties) {
  static const char *const undrawn[] = {"defs",    "clipPath", "mask",     "marker",
                                        "pattern", "symbol",   "metadata", NULL};
  context.is_hidden |=
      g_strv_contains(undrawn, element) || g_str_equal(text_of(properties, "display"), "none");
  context.map = read_transform(text_of(properties, "transform"), context.map);
  if (g_str_equal(element, "svg"))
    context.map = read_view_box(properties, context.map);
  const char *visibility = text_of(properties, "visibility");
  if (*visibility && !g_str_equal(visibility, "inherit"))
    context.is_invisible = !g_str_equal(visibility, "visible");
  read_paint(properties, "color", context.color, context.color);
  read_paint(properties, "stroke", context.color, context.stroke);
  read_paint(properties, "fill", context.color, context.fill);
  context.stroke_opacity = length_of(properties, "stroke-opacity", context.stroke_opacity);
  context.fill_opacity = length_of(properties, "fill-opacity", context.fill_opacity);
  context.opacity *= length_of(properties, "opacity", 1);
  context.pen.width = length_of(properties, "stroke-width", context.pen.width);
  context.pen.cap = read_word(properties, "stroke-linecap", ib_cap_words, (int)context.pen.cap);
  context.pen.join = read_word(properties, "stroke-linejoin", ib_join_words, (int)context.pen.join);
  read_dashes(properties, &context);
  return context;
}

/* Path data in which each "#" stands for the next of the values. */
static char *fill_in(const char *pattern, const float *values) {
  GString *data = g_string_new(NULL);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  for (; *pattern; pattern++)
    if (*pattern == '#')
      g_string_append_printf(data, " %s", g_ascii_dtostr(digits, sizeof digits, *values++));
    else
      g_string_append_c(data, *pattern);
  return g_string_free(data, FALSE);
}

static char *rectangle_data(Properties *p) {
  float x = length_of(p, "x", 0), y = length_of(p, "y", 0);
  float w = length_of(p, "width", 0), h = length_of(p, "height", 0);
  float rx = MIN(length_of(p, "rx", length_of(p, "ry", 0)), w / 2);
  float ry = MIN(length_of(p, "ry", length_of(p, "rx", 0)), h / 2);
  if (rx <= 0 || ry <= 0)
    return fill_in("M## h# v# h# z", (float[]){x, y, w, h, -w});
  return fill_in("M## H# a## 0 0 1## V# a## 0 0 1## H# a## 0 0 1## V# a## 0 0 1## z",
                 (float[]){x + rx, y,      x + w - rx, rx, ry,     rx, ry, y + h - ry,
                           rx,     ry,     -rx,        ry, x + rx, rx, ry, -rx,
                           -ry,    y + ry, rx,         ry, rx,     -ry});
}

/* NULL for an element that is no shape. */
static char *path_data(const char *element, Properties *p) {
  if (g_str_equal(element, "path"))
    return g_strdup(text_of(p, "d"));
  if (g_str_equal(element, "polyline") || g_str_equal(element, "polygon"))
    return g_strconcat("M", text_of(p, "points"), g_str_equal(element, "polygon") ? "z" : "", NULL);
  if (g_str_equal(element, "line"))
    return fill_in("M## L##", (float[]){length_of(p, "x1", 0), length_of(p, "y1", 0),
                                        length_of(p, "x2", 0), length_of(p, "y2", 0)});
  if (g_str_equal(element, "rect"))
    return rectangle_data(p);
  if (!g_str_equal(element, "circle") && !g_str_equal(element, "ellipse"))
    return NULL;
  float r = length_of(p, "r", 0), rx = length_of(p, "rx", r), ry = length_of(p, "ry", r);
  return fill_in("M## a## 0 0 1# 0 a## 0 0 1# 0 z",
                 (float[]){length_of(p, "cx", 0) + rx, length_of(p, "cy", 0), rx, ry, -2 * rx, rx,
                           ry, 2 * rx});
}

static IbStyle style_of(const Context *context, const Babl *format) {
  IbStyle style = {ib_color_scale(ib_color_from_srgb(context->stroke, format),
                                  ib_clamp01(context->stroke_opacity * context->opacity)),
                   ib_color_scale(ib_color_from_srgb(context->fill, format),
                                  ib_clamp01(context->fill_opacity * context->opacity)),
                   .pen = context->pen};
  style.pen.width =
      fminf(fmaxf(style.pen.width * ib_affine_zoom(context->map), 0), IB_MAX_STROKE_WIDTH);
  float zoom = ib_affine_zoom(context->map), dashes[IB_MAX_DASHES];
  for (guint i = 0; i < context->n_dashes; i++)
    dashes[i] = context->dashes[i] * zoom;
  style.pen.dashes = ib_dashes_new(dashes, context->n_dashes, context->dash_offset * zoom);
  return style;
}

static GArray *read_pressure(const char *text) {
  g_autoptr(GArray) pressure = g_array_new(FALSE, FALSE, sizeof(float));
  for (float factor; ib_svg_read_number(&text, &factor);)
    g_array_append_vals(pressure, &(float){CLAMP(factor, 0, IB_MAX_PRESSURE)}, 1);
  return pressure->len > 0 ? g_steal_pointer(&pressure) : NULL;
}

static gboolean add_shapes(const Reader *reader, const Context *context, const char *element,
                           Properties *properties, GError **error) {
  g_autofree char *data =
      context->is_hidden || context->is_invisible ? NULL : path_data(element, properties);
  g_autoptr(GPtrArray) curves = g_ptr_array_new_with_free_func((GDestroyNotify)ib_curve_free);
  const char *fault = NULL;
  if (data && !ib_svg_read_path(data, curves, &fault)) {
    g_autofree char *quote = g_utf8_substring(fault, 0, MIN(g_utf8_strlen(fault, -1), 20));
    return ib_fail(error, IB_ERROR_INPUT, _("a “%s” shape is damaged at “%s”"), element, quote);
  }
  for (guint i = 0; i < curves->len; i++)
    ib_curve_transform(curves->pdata[i], context->map);
  if (!ib_path_is_in_reach(&(IbPath){.curves = curves}))
    return ib_fail(error, IB_ERROR_LIMIT,
                   _("a “%s” shape lies too far from the canvas, past the limit of %d pixels"),
                   element, IB_MAX_COORDINATE);
  if (reader->shapes->len + curves->len > MOST_SHAPES)
    return ib_fail(error, IB_ERROR_LIMIT, _("it has more than the limit of %d strokes"),
                   MOST_SHAPES);

  g_autoptr(GArray) pressure = read_pressure(text_of(properties, IB_SVG_PRESSURE));
  for (guint i = 0; i < curves->len; i++) {
    IbShape shape = {g_steal_pointer(&curves->pdata[i]), pressure ? g_array_ref(pressure) : NULL,
                     style_of(context, reader->format), i > 0};
    /* SVG fills an open path too. With an outline as well, it is more likely meant as a line. */
    shape.curve->closed |= ib_style_has_fill(&shape.style) && !ib_style_has_outline(&shape.style);
    g_array_append_val(reader->shapes, shape);
  }
  return TRUE;
}

static void on_start(GMarkupParseContext *parser G_GNUC_UNUSED, const char *element,
                     const char **names, const char **values, gpointer data, GError **error) {
  const Reader *reader = data;
  element += g_str_has_prefix(element, "svg:") ? strlen("svg:") : 0;
  g_autoptr(GHashTable) properties = read_properties(names, values);
  Context context = inherit(g_array_index(reader->contexts, Context, reader->contexts->len - 1),
                            element, properties);
  g_array_append_val(reader->contexts, context);
  add_shapes(reader, &context, element, properties, error);
}

static void on_end(GMarkupParseContext *parser G_GNUC_UNUSED, const char *element G_GNUC_UNUSED,
                   gpointer data, GError **error G_GNUC_UNUSED) {
  const Reader *reader = data;
  g_array_set_size(reader->contexts, reader->contexts->len - 1);
}

GArray *ib_shapes_from_svg(const char *text, gsize size, const IbSnapshot *image, GError **error) {
  static const GMarkupParser handlers = {.start_element = on_start, .end_element = on_end};
  Context top = {ib_affine_identity(),
                 .fill = {0, 0, 0, 1},
                 .color = {0, 0, 0, 1},
                 .stroke_opacity = 1,
                 .fill_opacity = 1,
                 .opacity = 1,
                 .pen = {.width = 1, .cap = IB_CAP_BUTT, .join = IB_JOIN_MITER}};
  g_autoptr(GArray) contexts = g_array_append_val(g_array_new(FALSE, FALSE, sizeof top), top);
  g_autoptr(GArray) shapes = ib_shapes_new();
  Reader reader = {contexts, shapes, image->format};
  g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&handlers, 0, &reader, NULL);
  g_autoptr(GError) fault = NULL;
  gsize bom_size = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  if (!memchr(text, '<', size))
    ib_fail(
        error, IB_ERROR_INPUT,
        _("There is no SVG on the clipboard. Copy strokes here, or paths in a drawing program."));
  else if (!g_markup_parse_context_parse(parser, text + bom_size, (gssize)(size - bom_size),
                                         &fault) ||
           !g_markup_parse_context_end_parse(parser, &fault)) {
    /* GLib quotes the text, which may be in any encoding. */
    g_autofree char *reason = g_utf8_make_valid(fault->message, -1);
    ib_fail(error, IB_ERROR_INPUT,
            _("The clipboard is not SVG that can be pasted (%s). Copy paths here, or in a drawing "
              "program, and try again."),
            reason);
  } else if (shapes->len == 0)
    ib_fail(error, IB_ERROR_INPUT,
            _("The SVG on the clipboard has no paths or shapes. Convert its text or clones to "
              "paths, and copy it again."));
  else
    return g_steal_pointer(&shapes);
  return NULL;
}
