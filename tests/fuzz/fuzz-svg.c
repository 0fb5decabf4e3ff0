/* SPDX-License-Identifier: GPL-3.0-or-later */

/* SVG from the clipboard. */

#include "core/edit/svg.h"
#include "core/model/limits.h"
#include "tests/fuzz/laws.h"

/* Numbers are written to three places, and colours in eight bits. */
#define NUMBER_SLACK 2e-3f
#define COLOR_SLACK 0.01f

static void assert_same_curve(const IbCurve *a, const IbCurve *b) {
  g_assert_cmpuint(a->n, ==, b->n);
  g_assert_cmpint(a->closed, ==, b->closed);
  for (guint i = 0; i < a->n; i++) {
    assert_at(a->nodes[i].in, b->nodes[i].in, NUMBER_SLACK);
    assert_at(a->nodes[i].anchor, b->nodes[i].anchor, NUMBER_SLACK);
    assert_at(a->nodes[i].out, b->nodes[i].out, NUMBER_SLACK);
  }
}

static void assert_same_color(IbColor a, IbColor b) {
  IbColor off = ib_color_sub(a, b);
  g_assert_cmpfloat(sqrtf(ib_color_dot(off, off)), <=, 2 * COLOR_SLACK);
}

static void assert_same_shape(const IbShape *a, const IbShape *b) {
  assert_same_curve(a->curve, b->curve);
  g_assert_cmpint(a->continues, ==, b->continues);
  g_assert_true(a->style.pen.width >= 0 && a->style.pen.width <= IB_MAX_STROKE_WIDTH);
  assert_near(a->style.pen.width, b->style.pen.width, NUMBER_SLACK);
  g_assert_true(a->style.pen.cap == b->style.pen.cap && a->style.pen.join == b->style.pen.join);
  g_assert_true(ib_dashes_equal(&a->style.pen.dashes, &b->style.pen.dashes, NUMBER_SLACK));
  assert_same_color(a->style.color, b->style.color);
  if (a->curve->closed)
    assert_same_color(a->style.fill, b->style.fill);

  g_assert_cmpuint(a->pressure ? a->pressure->len : 0, ==, b->pressure ? b->pressure->len : 0);
  for (guint i = 0; a->pressure && b->pressure && i < a->pressure->len; i++)
    assert_near(g_array_index(a->pressure, float, i), g_array_index(b->pressure, float, i),
                NUMBER_SLACK);
}

void try_input(const char *data, gsize size) {
  g_autoptr(IbSnapshot) image = new_image();
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) shapes = ib_shapes_from_svg(data, size, image, &error);
  if (!assert_verdict(shapes != NULL, error))
    return;

  g_autofree char *svg = ib_shapes_to_svg(shapes, image);
  g_autoptr(GArray) again = ib_shapes_from_svg(svg, strlen(svg), image, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(again->len, ==, shapes->len);
  for (guint i = 0; i < shapes->len; i++)
    assert_same_shape(&g_array_index(shapes, IbShape, i), &g_array_index(again, IbShape, i));
}
