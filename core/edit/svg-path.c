/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/svg-path.h"

#include <string.h>

/* A closed subpath's last point is merged with its first if it is within this many pixels. */
#define SAME_POINT 1e-3f

typedef struct {
  const char *text;
  GPtrArray *curves;
  GArray *nodes; /* IbNode: the subpath so far */
  IbPoint at, control;
  char last; /* the command before, in lower case */
} Parser;

static void skip_space(const char **text) {
  *text += strspn(*text, " \t\r\n,");
}

gboolean ib_svg_read_number(const char **text, float *number) {
  skip_space(text);
  char *end;
  *number = (float)g_ascii_strtod(*text, &end);
  gboolean is_number = end != *text && !g_ascii_isalpha(**text) && isfinite(*number);
  *text = is_number ? end : *text;
  return is_number;
}

static IbNode *last_node(const Parser *parser) {
  return &g_array_index(parser->nodes, IbNode, parser->nodes->len - 1);
}

static void curve_to(Parser *parser, IbPoint out, IbPoint in, IbPoint to) {
  if (parser->nodes->len == 0)
    g_array_append_vals(parser->nodes, &(IbNode){parser->at, parser->at, parser->at}, 1);
  last_node(parser)->out = out;
  g_array_append_vals(parser->nodes, &(IbNode){in, to, to}, 1);
  parser->at = to;
  parser->control = in;
}

static void quadratic_to(Parser *parser, IbPoint control, IbPoint to) {
  curve_to(parser, ib_lerp(parser->at, control, 2.0f / 3), ib_lerp(to, control, 2.0f / 3), to);
  parser->control = control;
}

/* Follows SVG 1.1, appendix F.6, in the space where the ellipse is the unit circle. `v` holds the
 * command's arguments. */
static void arc_to(Parser *parser, const float *v, IbPoint to) {
  IbPoint radii = ib_point(fabsf(v[0]), fabsf(v[1])), axis = ib_polar(1, glm_rad(v[2]));
  if (radii.x == 0 || radii.y == 0 || ib_distance(parser->at, to) == 0) {
    curve_to(parser, parser->at, to, to);
    return;
  }
  IbPoint middle = ib_lerp(parser->at, to, 0.5f);
  IbPoint half = glms_vec2_div(ib_div(ib_sub(parser->at, middle), axis), radii);
  float excess = MAX(ib_norm(half), 1);
  radii = ib_scale(radii, excess);
  half = ib_scale(half, 1 / excess);
  float rise = sqrtf(MAX(1 / ib_dot(half, half) - 1, 0));
  IbPoint centre = ib_scale(ib_perpendicular(half), v[3] == v[4] ? rise : -rise);
  IbPoint from = ib_sub(half, centre);
  float sweep = ib_angle_near(ib_angle_between(from, ib_sub(ib_scale(half, -1), centre)),
                              v[4] != 0 ? IB_PI : -IB_PI);

  /* Extreme radii can make `sweep` NaN, which fminf() and fmaxf() discard and CLAMP() would not. */
  int pieces = (int)fminf(fmaxf(ceilf(fabsf(sweep) / (IB_PI / 2) - 0.01f), 1), 4);
  float handle = 4.0f / 3 * tanf(sweep / (4 * pieces));
  for (int i = 1; i <= pieces; i++) {
    IbPoint next = ib_mul(from, ib_polar(1, sweep / pieces));
    IbPoint points[] = {ib_step(from, ib_perpendicular(from), handle),
                        ib_step(next, ib_perpendicular(next), -handle), next};
    for (int p = 0; p < 3; p++)
      points[p] = ib_add(middle, ib_mul(glms_vec2_mul(ib_add(centre, points[p]), radii), axis));
    curve_to(parser, points[0], points[1], i == pieces ? to : points[2]);
    from = next;
  }
}

static void end_subpath(Parser *parser, gboolean closed) {
  if (parser->nodes->len == 0)
    return;
  IbNode *first = (IbNode *)parser->nodes->data;
  guint n = parser->nodes->len;
  if (closed && ib_distance(first->anchor, last_node(parser)->anchor) < SAME_POINT) {
    first->in = last_node(parser)->in;
    n--;
  }
  g_ptr_array_add(parser->curves, ib_curve_new(first, n, closed));
  parser->at = closed ? first->anchor : parser->at;
  g_array_set_size(parser->nodes, 0);
}

/* An arc's two flags are single digits, and need no separator after them. */
static gboolean read_values(Parser *parser, char command, float *values) {
  static const char commands[] = "zhvmltsqca", counts[] = {0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
  const char *known = command ? strchr(commands, command) : NULL;
  for (int i = 0; known && i < counts[known - commands]; i++) {
    skip_space(&parser->text);
    if (command == 'a' && (i == 3 || i == 4) && (*parser->text == '0' || *parser->text == '1'))
      values[i] = (float)(*parser->text++ - '0');
    else if (!ib_svg_read_number(&parser->text, &values[i]))
      return FALSE;
  }
  return known != NULL;
}

static IbPoint mirrored_control(const Parser *parser, const char *commands) {
  return parser->last && strchr(commands, parser->last) ? ib_lerp(parser->control, parser->at, 2)
                                                        : parser->at;
}

static void run_command(Parser *parser, char command, IbPoint origin, const float *v) {
  IbPoint p[3];
  for (gsize i = 0; i < 3; i++)
    p[i] = ib_add(origin, ib_point(v[2 * i], v[2 * i + 1]));
  if (command == 'h' || command == 'v')
    p[0] =
        command == 'h' ? ib_point(p[0].x, parser->at.y) : ib_point(parser->at.x, origin.y + v[0]);

  if (command == 'm' || command == 'z')
    end_subpath(parser, command == 'z');
  else if (command == 'c')
    curve_to(parser, p[0], p[1], p[2]);
  else if (command == 's')
    curve_to(parser, mirrored_control(parser, "cs"), p[0], p[1]);
  else if (command == 'q')
    quadratic_to(parser, p[0], p[1]);
  else if (command == 't')
    quadratic_to(parser, mirrored_control(parser, "qt"), p[0]);
  else if (command == 'a')
    arc_to(parser, v, ib_add(origin, ib_point(v[5], v[6])));
  else
    curve_to(parser, parser->at, p[0], p[0]);
  parser->at = command == 'm' ? p[0] : parser->at;
  parser->last = command;
}

gboolean ib_svg_read_path(const char *data, GPtrArray *curves, const char **fault) {
  g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(IbNode));
  Parser parser = {.text = data, .curves = curves, .nodes = nodes};
  char letter = 0;
  for (skip_space(&parser.text); *parser.text; skip_space(&parser.text)) {
    *fault = parser.text;
    if (g_ascii_isalpha(*parser.text))
      letter = *parser.text++;
    else if (parser.last == 'm')
      letter = letter == 'm' ? 'l' : 'L';
    else if (parser.last == 'z')
      return FALSE;
    float values[7] = {0};
    if (!read_values(&parser, g_ascii_tolower(letter), values))
      return FALSE;
    run_command(&parser, g_ascii_tolower(letter),
                g_ascii_islower(letter) ? parser.at : ib_point(0, 0), values);
  }
  end_subpath(&parser, FALSE);
  return TRUE;
}
