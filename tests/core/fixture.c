/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/fixture.h"

#include <string.h>

#include "core/render/painter.h"

const IbColor black = {0, 0, 0, 1}, white = {1, 1, 1, 1};
const IbColor red = {1, 0, 0, 1}, green = {0, 1, 0, 1}, blue = {0, 0, 1, 1};

void fixture_init(int *argc, char ***argv) {
  static char *arguments[64];
  g_assert_cmpint(*argc, <, G_N_ELEMENTS(arguments) - 1);
  arguments[0] = (*argv)[0];
  arguments[1] = "--seed=R02S00000001000000020000000300000004";
  memcpy(arguments + 2, *argv + 1, (*argc - 1) * sizeof(char *));
  *argv = arguments;
  ++*argc;
  g_test_init(argc, argv, NULL);
  /* As in the plug-in. With a warm cache, babl's tables would outweigh the job's own memory. */
  g_setenv("BABL_LUT", "0", TRUE);
  babl_init();
}

IbCurve *curve_through(const IbPoint *points, guint n, gboolean closed) {
  g_autoptr(IbLine) line = ib_line_new(points, n, closed);
  return ib_curve_from_line(line);
}

IbCurve *ellipse(IbPoint centre, float across, float down, guint nodes) {
  IbCurve *curve = ib_curve_new(NULL, nodes, TRUE);
  float handle = 4 * tanf(IB_PI / 2 / nodes) / 3;
  for (guint i = 0; i < nodes; i++) {
    IbPoint spoke = ib_polar(1, 2 * IB_PI * i / nodes);
    IbPoint anchor = ib_add(centre, P(across * spoke.x, down * spoke.y)),
            along = P(-across * spoke.y, down * spoke.x);
    curve->nodes[i] =
        (IbNode){ib_step(anchor, along, -handle), anchor, ib_step(anchor, along, handle)};
  }
  return curve;
}

IbCurve *circle(IbPoint centre, float radius) {
  return ellipse(centre, radius, radius, 4);
}

IbCurve *bar(float y) {
  return OPEN(P(100, y), P(300, y));
}

float random_between(float low, float high) {
  return g_test_rand_double_range(low, high);
}

IbCurve *random_curve(IbPoint start, float size) {
  IbCurve *curve = ib_curve_new(NULL, g_test_rand_int_range(3, 6), FALSE);
  float heading = random_between(-IB_PI, IB_PI), step = size / (curve->n - 1);
  for (guint i = 0; i < curve->n; i++) {
    IbPoint handle = ib_polar(step / 3, heading);
    curve->nodes[i] = (IbNode){ib_sub(start, handle), start, ib_add(start, handle)};
    float bend = random_between(-0.7f, 0.7f);
    start = ib_add(start, ib_polar(step * random_between(0.8f, 1.2f), heading + bend));
    heading += 2 * bend;
  }
  return curve;
}

static IbPoint move_point(IbPoint point, IbPoint pivot, IbPoint turn, IbPoint shift) {
  return ib_add(ib_add(pivot, shift), ib_mul(ib_sub(point, pivot), turn));
}

IbCurve *moved(IbCurve *curve, IbPoint pivot, IbPoint turn, IbPoint shift) {
  for (IbNode *node = curve->nodes; node < curve->nodes + curve->n; node++)
    *node = (IbNode){move_point(node->in, pivot, turn, shift),
                     move_point(node->anchor, pivot, turn, shift),
                     move_point(node->out, pivot, turn, shift)};
  return curve;
}

IbCurve *copied(const IbCurve *curve) {
  return ib_curve_new(curve->nodes, curve->n, curve->closed);
}

IbCurve *reversed(IbCurve *curve) {
  g_autoptr(IbCurve) old = copied(curve);
  for (guint i = 0; i < curve->n; i++) {
    IbNode node = old->nodes[curve->n - 1 - i];
    curve->nodes[i] = (IbNode){node.out, node.anchor, node.in};
  }
  return curve;
}

IbSnapshot *new_image(void) {
  return ib_snapshot_new(400, 400, babl_format("R'G'B'A u8"));
}

static int next_id(void) {
  static int id;
  return ++id;
}

IbLayer *add_layer(IbSnapshot *image, const char *name) {
  return ib_snapshot_add_layer(image, NULL, next_id(), name);
}

IbBlend in_mode(IbMode mode) {
  return ib_blend_get((IbBlendOptions){mode, .composite = IB_COMPOSITE_CLIP_TO_BACKDROP},
                      babl_format("RGBA float"));
}

IbLayer *add_painted(IbSnapshot *image, const char *name, IbRect rect, IbColor color) {
  IbLayer *layer = add_layer(image, name);
  IbPixels *pixels = layer->picture.pixels = ib_pixels_new(rect, image->format);
  ib_pixels_set(pixels, rect.x, rect.y, 1, &color);
  for (gsize i = 1; i < ib_rect_area(rect); i++)
    memcpy(pixels->data + i * pixels->pixel_size, pixels->data, pixels->pixel_size);
  return layer;
}

IbPath *add_path_of(IbSnapshot *image, const char *name, IbCurve *const *curves) {
  IbPath *path = ib_snapshot_add_path(image, next_id(), name);
  for (; *curves; curves++)
    g_ptr_array_add(path->curves, *curves);
  return path;
}

IbAnimation *animate(IbSnapshot *image, const IbSettings *settings) {
  IbSettings defaults = ib_settings_default();
  IbAnimation *animation = ib_animation_new(image, settings ? settings : &defaults);
  g_assert_no_error(animation->error);
  return animation;
}

gboolean has_warning(const IbAnimation *animation, const char *text) {
  g_autofree char *warnings = ib_warnings_text(animation->warnings);
  return strstr(warnings, text) != NULL;
}

IbDrawList *list_at(const IbAnimation *animation, double position) {
  return ib_plan_at(animation->plan, ib_art_time_at(lead_of(animation), position));
}

IbDrawing *drawing_at(const IbAnimation *animation, double position) {
  g_autoptr(IbDrawList) list = list_at(animation, position);
  guint index;
  g_assert_true(
      g_ptr_array_find(list->drawings, ib_draw_list_find(list, lead_of(animation)->id), &index));
  return g_ptr_array_steal_index(list->drawings, index);
}

IbPixels *render_plan(const IbPlan *plan, double time) {
  g_autoptr(IbBackground) background = ib_background_new(ib_plan_stills(plan));
  g_autoptr(IbPainter) painter = ib_painter_new(background, 64, 64);
  g_autoptr(IbDrawList) list = ib_plan_at(plan, time);
  return ib_painter_frame(painter, list);
}

IbPixels *render(const IbAnimation *animation, double position) {
  return render_plan(animation->plan, ib_art_time_at(lead_of(animation), position));
}

IbColor color_at(const IbPixels *pixels, int x, int y) {
  g_autofree IbColor *color = ib_pixels_colors(pixels, (IbRect){x, y, 1, 1});
  return *color;
}

double total_alpha(const IbPixels *pixels) {
  g_autofree IbColor *colors = ib_pixels_colors(pixels, pixels->rect);
  double total = 0;
  for (gsize i = 0; i < ib_rect_area(pixels->rect); i++)
    total += colors[i].a;
  return total;
}

static float furthest_from(const IbLine *line, const IbLine *other) {
  g_autoptr(IbMeasure) own = ib_measure_new(line);
  g_autoptr(IbMeasure) measure = ib_measure_new(other);
  float furthest = 0;
  for (guint i = 0; i < line->n + 64; i++) {
    IbPoint point = i < line->n ? line->points[i] : ib_measure_point(own, (i - line->n) / 64.0);
    g_assert_true(isfinite(point.x) && isfinite(point.y));
    furthest =
        fmaxf(furthest,
              ib_distance(point, ib_measure_point(measure, ib_measure_nearest(measure, point))));
  }
  return furthest;
}

float lines_apart(const IbLine *a, const IbLine *b) {
  return fmaxf(furthest_from(a, b), furthest_from(b, a));
}

float off_by(const IbDrawing *drawing, IbCurve *wanted) {
  g_autoptr(IbLine) line = ib_curve_flatten(wanted, IB_FLATNESS);
  ib_curve_free(wanted);
  float least = G_MAXFLOAT;
  for (guint i = 0; i < drawing->strokes->len; i++)
    least = fminf(least, lines_apart(ib_drawing_stroke(drawing, i)->line, line));
  return least;
}
