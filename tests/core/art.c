/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/art.h"

/* Points compared along each line. */
#define PROBES 24

Art *art_of(IbCurve *const *curves) {
  Art *art = g_ptr_array_new_with_free_func((GDestroyNotify)ib_curve_free);
  for (; *curves; curves++)
    g_ptr_array_add(art, *curves);
  return art;
}

Art *art_copy(const Art *art) {
  Art *copy = NO_ART;
  for (guint i = 0; i < art->len; i++)
    g_ptr_array_add(copy, copied(art->pdata[i]));
  return copy;
}

Art *art_join(Art *art, Art *more) {
  g_ptr_array_extend_and_steal(art, more);
  return art;
}

Art *art_moved(Art *art, IbPoint pivot, IbPoint turn, IbPoint shift) {
  for (guint i = 0; i < art->len; i++)
    moved(art->pdata[i], pivot, turn, shift);
  return art;
}

static IbCurve *redrawn(const IbCurve *curve) {
  IbCurve *copy = copied(curve);
  guint start = curve->closed ? g_test_rand_int_range(0, (int)curve->n) : 0;
  for (guint i = 0; i < curve->n; i++)
    copy->nodes[i] = curve->nodes[(start + i) % curve->n];
  return g_test_rand_bit() ? reversed(copy) : copy;
}

Art *art_redrawn(const Art *art, guint *places) {
  g_autofree guint *order = g_new0(guint, art->len);
  for (guint i = 0; i < art->len; i++) {
    guint other = g_test_rand_int_range(0, (int)i + 1);
    order[i] = order[other];
    order[other] = i;
  }
  Art *copy = NO_ART;
  for (guint i = 0; i < art->len; i++) {
    g_ptr_array_add(copy, redrawn(art->pdata[order[i]]));
    if (places)
      places[order[i]] = i;
  }
  return copy;
}

IbCurve *box(float left, float top, float right, float bottom) {
  return CLOSED(P(left, top), P(right, top), P(right, bottom), P(left, bottom));
}

IbCurve *arc(IbPoint from, IbPoint to, float bow) {
  IbPoint out = ib_scale(ib_unit(ib_perpendicular(ib_sub(to, from))), bow * 4 / 3);
  IbNode nodes[] = {{from, from, ib_add(ib_lerp(from, to, 1 / 3.0f), out)},
                    {ib_add(ib_lerp(from, to, 2 / 3.0f), out), to, to}};
  return ib_curve_new(nodes, 2, FALSE);
}

IbCurve *blob(IbPoint centre, float radius) {
  IbCurve *curve = ellipse(centre, radius, radius, g_test_rand_int_range(5, 9));
  for (IbNode *node = curve->nodes; node < curve->nodes + curve->n; node++) {
    float size = random_between(0.55f, 1.3f);
    *node = (IbNode){ib_lerp(centre, node->in, size), ib_lerp(centre, node->anchor, size),
                     ib_lerp(centre, node->out, size)};
  }
  return curve;
}

Art *scribbles(guint n) {
  Art *art = NO_ART;
  for (guint i = 0; i < n; i++) {
    float x = random_between(100, 300), y = random_between(100, 300);
    float size = random_between(40, 110);
    g_ptr_array_add(art, i % 4 == 3 ? blob(P(x, y), size / 4) : random_curve(P(x, y), size));
  }
  return art;
}

Art *face(float smile) {
  return ART(ellipse(MIDDLE, 70, 85, 4), circle(P(172, 178), 8), circle(P(228, 178), 8),
             OPEN(P(200, 185), P(190, 212), P(204, 214)), arc(P(168, 240), P(232, 240), smile),
             arc(P(158, 160), P(186, 156), -5));
}

Art *stick_figure(Stance local, gboolean in_halves) {
  IbPoint neck = ib_add(local.hip, P(0, -100)), shoulder = ib_add(local.hip, P(0, -82));
  Art *art = ART(OPEN(local.hip, neck), circle(ib_add(neck, P(0, -22)), 22));
  for (int i = 0; i < 4; i++) {
    IbPoint root = i < 2 ? shoulder : local.hip;
    IbPoint joint = ib_step(root, TURN(local.limbs[i][0]), HALF_LIMB);
    IbPoint tip = ib_step(joint, TURN(local.limbs[i][1]), HALF_LIMB);
    art_join(art,
             in_halves ? ART(OPEN(root, joint), OPEN(joint, tip)) : ART(OPEN(root, joint, tip)));
  }
  return art;
}

void add_art(IbSnapshot *image, const char *name, Art *art) {
  g_ptr_array_extend_and_steal(add_path_of(image, name, (IbCurve *[]){NULL})->curves, art);
}

void add_art_key(IbSnapshot *image, const char *name, Art *art) {
  g_autofree char *tagged = g_strconcat(name, " (key)", NULL);
  add_layer(image, tagged);
  add_art(image, name, art);
}

IbSnapshot *image_of(Art *const *keys) {
  IbSnapshot *image = new_image();
  for (char name[] = "a"; *keys; keys++, name[0]++)
    add_art_key(image, name, *keys);
  return image;
}

IbSnapshot *image_of_shapes(Art *first, Art *second) {
  IbSnapshot *image = new_image();
  for (int side = 0; side < 2; side++) {
    g_autoptr(Art) art = side ? second : first;
    add_layer(image, side ? "b" : "a");
    for (guint i = 0; i < art->len; i++) {
      g_autofree char *name = g_strdup_printf("%s: #%u", side ? "b" : "a", i + 1);
      add_path(image, name, copied(art->pdata[i]));
    }
  }
  return image;
}

IbAnimation *animate_keys(const IbSettings *settings, Art *const *keys) {
  g_autoptr(IbSnapshot) image = image_of(keys);
  return animate(image, settings);
}

const IbSettings *filled(void) {
  static IbSettings settings;
  settings = ib_settings_default();
  settings.fill_color = red;
  settings.stroke_width = 0;
  return &settings;
}

const IbDrawnStroke *drawn_from(const IbDrawing *drawing, guint rank) {
  for (guint i = 0; i < drawing->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    if (drawn->from && drawn->from->rank == rank)
      return drawn;
  }
  return NULL;
}

IbLine *line_at(const IbAnimation *animation, double position, guint rank) {
  g_autoptr(IbDrawing) drawing = drawing_at(animation, position);
  const IbDrawnStroke *drawn = drawn_from(drawing, rank);
  g_assert(drawn);
  return ib_line_copy(drawn->line);
}

IbPoint centre_at(const IbAnimation *animation, double position, guint rank) {
  g_autoptr(IbLine) line = line_at(animation, position, rank);
  return ib_line_centroid(line);
}

float length_at(const IbAnimation *animation, double position, guint rank) {
  g_autoptr(IbLine) line = line_at(animation, position, rank);
  return ib_line_length(line);
}

int partner_of(const IbAnimation *animation, guint rank) {
  g_autoptr(IbDrawing) drawing = drawing_at(animation, 0);
  const IbDrawnStroke *drawn = drawn_from(drawing, rank);
  return drawn && drawn->to ? (int)drawn->to->rank : -1;
}

guint strokes_at(const IbAnimation *animation, double position) {
  g_autoptr(IbDrawing) drawing = drawing_at(animation, position);
  return drawing->strokes->len;
}

float distance_to(const IbLine *line, IbPoint point) {
  g_assert_true(isfinite(point.x) && isfinite(point.y));
  float least = ib_distance(point, line->points[0]);
  for (guint i = 0; i < ib_line_edges(line); i++)
    least = fminf(least, ib_segment_distance(point, line->points[i], ib_line_point(line, i + 1)));
  return least;
}

Art *art_at(const IbAnimation *animation, double position) {
  g_autoptr(IbDrawing) drawing = drawing_at(animation, position);
  Art *art = NO_ART;
  for (guint i = 0; i < drawing->strokes->len; i++)
    g_ptr_array_add(art, ib_curve_from_line(ib_drawing_stroke(drawing, i)->line));
  return art;
}

/* Takes over the art. */
static GPtrArray *flatten(Art *art) {
  GPtrArray *lines = g_ptr_array_new_with_free_func((GDestroyNotify)ib_line_free);
  for (guint i = 0; i < art->len; i++)
    g_ptr_array_add(lines, ib_curve_flatten(art->pdata[i], IB_FLATNESS));
  g_ptr_array_unref(art);
  return lines;
}

static float furthest_from(const GPtrArray *lines, const GPtrArray *others) {
  float furthest = 0;
  for (guint i = 0; i < lines->len; i++) {
    g_autoptr(IbMeasure) measure = ib_measure_new(lines->pdata[i]);
    for (int probe = 0; probe <= PROBES; probe++) {
      IbPoint point = ib_measure_point(measure, (double)probe / PROBES);
      float least = G_MAXFLOAT;
      for (guint j = 0; j < others->len; j++)
        least = fminf(least, distance_to(others->pdata[j], point));
      furthest = fmaxf(furthest, least);
    }
  }
  return furthest;
}

float off_art(const IbAnimation *animation, double position, Art *wanted) {
  g_autoptr(GPtrArray) got = flatten(art_at(animation, position));
  g_autoptr(GPtrArray) lines = flatten(wanted);
  return fmaxf(furthest_from(got, lines), furthest_from(lines, got));
}

static IbColor *colors_at(const IbAnimation *animation, double position, IbRect rect) {
  g_autoptr(IbPixels) pixels = render(animation, position);
  return ib_pixels_colors(pixels, rect);
}

float pixel_change(const IbAnimation *animation, double from, double to) {
  IbRect canvas = {0, 0, 400, 400};
  g_autofree IbColor *before = colors_at(animation, from, canvas);
  g_autofree IbColor *after = colors_at(animation, to, canvas);
  float most = 0;
  for (gsize i = 0; i < ib_rect_area(canvas); i++) {
    IbColor change = ib_color_sub(after[i], before[i]);
    most = MAX(most,
               MAX(MAX(fabsf(change.r), fabsf(change.g)), MAX(fabsf(change.b), fabsf(change.a))));
  }
  return most;
}
