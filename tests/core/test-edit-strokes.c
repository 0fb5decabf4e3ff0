/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <string.h>

#include "core/edit/bones.h"
#include "core/edit/keys.h"
#include "core/edit/onion.h"
#include "core/edit/stroke-nodes.h"
#include "core/edit/stroke-order.h"
#include "core/edit/strokes.h"
#include "core/edit/svg.h"
#include "core/image/reduce.h"
#include "core/image/surface.h"
#include "tests/core/figures.h"
#include "tests/core/scenes.h"

static IbColor color_in(const IbPreparedScene *prepared, double time, IbPoint point) {
  g_autoptr(IbPixels) frame = render_plan(prepared->plan, time);
  return color_near(frame, point);
}

static void test_raising(void) {
  g_autoptr(IbPreparedScene) drawn = open_image(new_image());
  int lower = draw(&drawn, 0, bar(200));
  draw(&drawn, 0, OPEN(P(200, 100), P(200, 300)));
  EDIT(drawn, 0,
       ib_edit_restyle(edit, just(lower), &(IbStyle){.color = red}, IB_GIVES_COLOR, TRUE));
  EDIT(drawn, 0, ib_edit_make_key(edit));
  g_autoptr(IbPreparedScene) prepared = open_image(saved(drawn));
  assert_color(color_in(prepared, 500, P(200, 200)), black);
  lower = chain_number(prepared, 0, 0);
  EDIT(prepared, 0, g_assert_true(ib_edit_raise_strokes(edit, just(lower), 1, TRUE)));
  assert_color(color_in(prepared, 500, P(200, 200)), red);
  EDIT(prepared, 0, g_assert_false(ib_edit_raise_strokes(edit, just(lower), 1, TRUE)));
  assert_reads_back(prepared);
}

static void test_raising_in_one_key(void) {
  for (int has_bones = 0; has_bones < 2; has_bones++) {
    g_autoptr(IbPreparedScene) prepared = open_image(new_image());
    int lower = draw(&prepared, 0, bar(200));
    draw(&prepared, 0, OPEN(P(200, 100), P(200, 300)));
    EDIT(prepared, 0,
         ib_edit_restyle(edit, just(lower), &(IbStyle){.color = red}, IB_GIVES_COLOR, TRUE));
    if (has_bones)
      EDIT(prepared, 0, ib_edit_add_chain(edit, POINTS(P(200, 200), P(200, 100))));
    EDIT(prepared, 1000, g_assert_true(ib_edit_raise_strokes(edit, just(lower), 1, FALSE)));
    EDIT(prepared, 2000, ib_edit_make_key(edit));
    assert_color(color_in(prepared, 200, P(200, 200)), black);
    assert_color(color_in(prepared, 1000, P(200, 200)), red);
    assert_color(color_in(prepared, 2000, P(200, 200)), red);
    assert_reads_back(prepared);
  }
}

static void test_nodes(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(new_image());
  int ring = draw(&prepared, 0, circle(P(200, 200), 50));
  g_autoptr(IbEdit) edit = ib_edit_new(prepared, 1000);
  g_autoptr(IbCurve) curve = ib_edit_stroke_curve(edit, ring);
  guint node;
  g_autoptr(IbCurve) more = ib_curve_add_node(curve, P(240, 160), &node);
  g_assert_cmpuint(more->n, ==, curve->n + 1);
  assert_shows(prepared, 0, copied(more));
  ib_curve_move_node(more, node, IB_NODE_ANCHOR, P(300, 100), FALSE);
  ib_curve_move_node(more, node, IB_NODE_OUT, P(330, 100), FALSE);
  assert_near(more->nodes[node].in.y, 100, 0.01);
  ib_edit_reshape(edit, ring, more);
  commit(&prepared, edit);
  assert_shows(prepared, 0, copied(curve));
  assert_shows(prepared, 1000, copied(more));
  assert_reads_back(prepared);
  g_autoptr(IbCurve) line = bar(0);
  g_assert_null(ib_curve_remove_node(line, 0));
  ib_curve_move_node(line, 1, IB_NODE_ANCHOR, P(300, 40), TRUE);
  assert_at(line->nodes[1].in, P(300, -40), 0.01);
}

static void test_erasing(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(new_image());
  draw(&prepared, 0, bar(100));
  draw(&prepared, 0, circle(P(200, 250), 50));
  g_autoptr(IbLine) eraser = ib_line_new(POINTS(P(200, 50), P(200, 220)), FALSE);
  EDIT(prepared, 1000, g_assert_true(ib_edit_erase(edit, eraser, 20)));
  g_assert_cmpuint(count_strokes(prepared, 1000), ==, 3);
  assert_shows(prepared, 1000, OPEN(P(100, 100), P(180, 100)));
  g_assert_cmpfloat(color_in(prepared, 1000, P(200, 200)).a, ==, 0);
  assert_color(color_in(prepared, 1000, P(200, 300)), black);
  assert_color(color_in(prepared, 0, P(200, 100)), black);
  EDIT(prepared, 1000, g_assert_false(ib_edit_erase(edit, eraser, 10)));
  assert_reads_back(prepared);
}

static void test_keys_are_numbered_in_order(void) {
  g_autoptr(IbPreparedScene) drawn = open_image(new_image());
  redraw(&drawn, 1000, draw(&drawn, 0, bar(100)), bar(300));
  g_autoptr(IbPreparedScene) prepared = open_image(saved(drawn));
  redraw(&prepared, 500, chain_number(prepared, 0, 0), bar(50));
  assert_layers(prepared, "key 1 (500ms), key 2 (500ms), key 3");
  g_autoptr(IbSnapshot) image = saved(prepared);
  g_assert_cmpstr(names_of(image->paths), ==, "key 1: stroke 1, key 3: stroke 1, key 2: stroke 1");
  assert_reads_back(prepared);
}

static cairo_surface_t *new_face(int mouth) {
  cairo_surface_t *face = ib_surface_new(CAIRO_FORMAT_ARGB32, 100, 100);
  g_autoptr(cairo_t) cr = cairo_create(face);
  cairo_set_source_rgb(cr, 1, 0.8, 0.6);
  cairo_rectangle(cr, 10, 10, 80, 80);
  cairo_fill(cr);
  cairo_set_source_rgb(cr, 0, 0, 0);
  cairo_rectangle(cr, 30, 30, 40, 2);
  cairo_rectangle(cr, 30, mouth, 40, 2);
  cairo_fill(cr);
  cairo_surface_flush(face);
  return face;
}

static void test_onion_skins_show_inner_lines(void) {
  g_autoptr(cairo_surface_t) key = new_face(70);
  g_autoptr(cairo_surface_t) present = new_face(55);
  g_autoptr(cairo_surface_t) skin = ib_onion_skin(key, present);
  const guint8 *column = cairo_image_surface_get_data(skin) + 50;
  gsize stride = cairo_image_surface_get_stride(skin);
  for (gsize y = 0; y < 100; y++)
    g_assert_cmpuint(column[y * stride], ==, y == 70 || y == 71 ? 255 : 0);
}

static void test_svg_colors_and_view_box(void) {
  const char *svg =
      "<svg width='200' height='100' viewBox='0 0 10 10' color='lime' visibility='hidden'>"
      "<path d='M0 0L9 9'/><g visibility='visible'><path d='M0 0L10 10' stroke='currentColor' "
      "fill='none'/>"
      "<path d='M0 0h5v5z' fill='hsl(240deg 100% 50%)'/></g></svg>";
  g_autoptr(IbSnapshot) image = new_image();
  g_autoptr(GArray) shapes = ib_shapes_from_svg(svg, strlen(svg), image, NULL);
  g_assert_cmpuint(shapes->len, ==, 2);
  const IbShape *own = (IbShape *)shapes->data;
  assert_at(own[0].curve->nodes[0].anchor, P(50, 0), 0.01);
  assert_at(own[0].curve->nodes[1].anchor, P(150, 100), 0.01);
  assert_color(own[0].style.color, ((IbColor){0, 1, 0, 1}));
  assert_color(own[1].style.fill, ((IbColor){0, 0, 1, 1}));
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/edit-strokes/raising", test_raising);
  g_test_add_func("/edit-strokes/nodes", test_nodes);
  g_test_add_func("/edit-strokes/erasing", test_erasing);
  g_test_add_func("/edit-strokes/keys-are-numbered-in-order", test_keys_are_numbered_in_order);
  g_test_add_func("/edit-strokes/onion-skins-show-inner-lines", test_onion_skins_show_inner_lines);
  g_test_add_func("/edit-strokes/svg-colors-and-view-box", test_svg_colors_and_view_box);
  g_test_add_func("/edit-strokes/raising-in-one-key", test_raising_in_one_key);
  return g_test_run();
}
