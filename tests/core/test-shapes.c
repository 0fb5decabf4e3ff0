/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/art.h"

/* A pointed plate with two holes near its ends. */
static Art *plate(IbPoint turn, IbPoint shift) {
  Art *art = ART(CLOSED(P(100, 185), P(280, 185), P(310, 200), P(280, 215), P(100, 215)),
                 circle(P(115, 200), 8), box(260, 193, 274, 207));
  return art_moved(art, MIDDLE, turn, shift);
}

static void assert_inside(const IbAnimation *animation, guint hole, guint outline) {
  for (int step = 1; step < 10; step++) {
    g_autoptr(IbLine) inner = line_at(animation, step / 10.0, hole);
    g_autoptr(IbLine) outer = line_at(animation, step / 10.0, outline);
    for (guint i = 0; i < inner->n; i++)
      g_assert_true(ib_line_contains(outer, inner->points[i]));
  }
}

static void test_holes_turn_with_their_outline(void) {
  for (int angle = 20; angle < 180; angle += 30) {
    Art *a = art_join(plate(UNTURNED, P(0, 0)), ART(box(0, 0, 400, 60)));
    g_autoptr(Art) b = art_join(plate(TURN(angle), P(20, 30)), ART(box(0, -40, 400, 20)));
    g_autoptr(IbAnimation) animation = ANIMATE(filled(), a, art_redrawn(b, NULL));
    assert_inside(animation, 1, 0);
    assert_inside(animation, 2, 0);
  }
}

/* A thick arm with a hole at its tip, bent at the elbow. */
static Art *bent(float angle) {
  IbPoint way = TURN(angle), tip = ib_step(MIDDLE, way, 130);
  IbPoint side = ib_scale(ib_perpendicular(way), 16),
          mitre = ib_polar(16 / cosf(DEGREES(angle / 2)), DEGREES(angle / 2 + 90));
  return ART(CLOSED(P(20, 184), ib_sub(MIDDLE, mitre), ib_sub(tip, side), ib_add(tip, side),
                    ib_add(MIDDLE, mitre), P(20, 216)),
             circle(ib_step(tip, way, -20), 9));
}

static void test_hole_follows_an_outline_that_bends(void) {
  g_autoptr(IbAnimation) animation = ANIMATE(filled(), bent(-55), bent(45));
  assert_inside(animation, 1, 0);
  g_autoptr(Art) solid = bent(45);
  g_autoptr(IbAnimation) closing = ANIMATE(filled(), bent(-55), ART(copied(solid->pdata[0])));
  assert_inside(closing, 1, 0);
}

static void test_hole_keeps_to_its_outline(void) {
  Art *a = ART(circle(P(100, 200), 60), circle(P(100, 200), 20), circle(P(300, 200), 20));
  Art *b = ART(circle(P(100, 200), 20), circle(P(300, 200), 20), circle(P(300, 200), 60));
  g_autoptr(IbAnimation) animation = ANIMATE(filled(), a, b);
  g_assert_cmpint(partner_of(animation, 0), ==, 2);
  g_assert_cmpint(partner_of(animation, 1), ==, 1);
  assert_inside(animation, 1, 0);
}

static void test_hole_opens_and_closes(void) {
  g_autoptr(IbAnimation) animation =
      ANIMATE(filled(), ART(circle(P(100, 200), 60)),
              ART(circle(P(300, 200), 60), circle(P(320, 200), 30)), ART(circle(P(100, 200), 60)));
  for (int gap = 0; gap < 2; gap++) {
    g_autoptr(IbPixels) frame = render(animation, gap + 0.5);
    assert_near(total_alpha(frame), IB_PI * (60 * 60 - 15 * 15), 40);
    assert_near(color_at(frame, 220, 200).a, 0, 0.01);
  }
}

static void test_ring_fades_with_its_hole(void) {
  g_autoptr(IbAnimation) animation =
      ANIMATE(filled(), ART(box(0, 0, 50, 50)),
              ART(box(0, 0, 50, 50), circle(MIDDLE, 60), circle(MIDDLE, 30)));
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  assert_near(color_at(frame, 200, 200).a, 0, 0.01);
  assert_near(color_at(frame, 245, 200).a, 0.5, 0.01);
}

/* The shapes are drawn on a line, each a path of its own, in the order of `names`. */
static void add_stack(IbSnapshot *image, const char *key, const char *names) {
  add_layer(image, key);
  for (; *names; names++) {
    g_autofree char *name = g_strdup_printf("%s: %c", key, *names);
    add_path(image, name, circle(P(20 * (*names - 'p') + *key, 200), 50));
  }
}

static void assert_stack(const IbAnimation *animation, double position, const char *wanted) {
  g_autoptr(IbDrawing) drawing = drawing_at(animation, position);
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < drawing->strokes->len; i++)
    g_string_append(names, g_quark_to_string(ib_drawing_stroke(drawing, i)->from->part));
  g_assert_cmpstr(names->str, ==, wanted);
}

static void test_stacking_changes_once(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_stack(image, "a", "pqrs");
  add_stack(image, "b", "sqpr");
  g_autoptr(IbAnimation) animation = animate(image, filled());
  for (int step = 0; step <= 20; step++)
    assert_stack(animation, step / 20.0, step < 10 ? "pqrs" : "sqpr");
}

static void test_passing_parts_keep_their_place(void) {
  const char *const middles[] = {"ps", "qr", "s", "p", "pr"};
  for (guint i = 0; i < G_N_ELEMENTS(middles); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_stack(image, "a", "pqrs");
    add_stack(image, "b", middles[i]);
    add_stack(image, "c", "pqrs");
    add_stack(image, "d", "pqrs");
    g_autoptr(IbAnimation) animation = animate(image, filled());
    for (int step = 0; step <= 30; step++)
      assert_stack(animation, step / 10.0, "pqrs");
  }
}

static void test_parts_on_different_keys_keep_their_place(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_stack(image, "a", "pqrs");
  add_stack(image, "b", "qs");
  add_stack(image, "c", "r");
  add_stack(image, "d", "ps");
  add_stack(image, "e", "pqrs");
  g_autoptr(IbAnimation) animation = animate(image, filled());
  for (int step = 0; step <= 40; step++)
    assert_stack(animation, step / 10.0, "pqrs");
}

static void test_passing_part_changes_place_with_the_rest(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_stack(image, "a", "pqr");
  add_stack(image, "b", "rp");
  add_stack(image, "c", "qrp");
  g_autoptr(IbAnimation) animation = animate(image, filled());
  for (int step = 0; step <= 40; step++) {

    assert_stack(animation, step / 20.0, step < 10 ? "pqr" : step < 30 ? "rpq" : "qrp");
  }
}

static void test_styles_blend(void) {
  g_autoptr(IbSnapshot) image = IMAGE(ART(box(100, 100, 300, 300)), ART(box(100, 100, 300, 300)));
  set_document(image, "'styles': [{'path': 'a', 'color': 'red', 'width': 4},"
                      "{'path': 'b', 'color': 'blue', 'width': 20, 'fill': 'lime'}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.25);
  assert_near(color_at(frame, 96, 200).r, 0.75, 0.01);
  assert_near(color_at(frame, 96, 200).b, 0.25, 0.01);
  assert_near(color_at(frame, 95, 200).a, 0, 0.01);
  assert_near(color_at(frame, 200, 200).a, 0.25, 0.01);
  assert_near(color_at(frame, 200, 200).g, 0.25, 0.01);
}

static float width_at(const IbPixels *frame, int x) {
  float width = 0;
  for (int y = 0; y < 400; y++)
    width += color_at(frame, x, y).a;
  return width;
}

static void test_pressure_follows_a_reversed_stroke(void) {
  g_autoptr(IbSnapshot) image = IMAGE(ART(bar(100)), ART(reversed(bar(300))));
  set_document(image, "'styles': [{'path': 'a', 'width': 10, 'pressure': [0, 1, 1]},"
                      "{'path': 'b', 'width': 20, 'pressure': [1, 0]}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  assert_near(width_at(frame, 150), (5 + 5) / 2.0, 0.3);
  assert_near(width_at(frame, 250), (10 + 15) / 2.0, 0.3);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/shapes/holes-turn-with-their-outline", test_holes_turn_with_their_outline);
  g_test_add_func("/shapes/hole-follows-an-outline-that-bends",
                  test_hole_follows_an_outline_that_bends);
  g_test_add_func("/shapes/hole-keeps-to-its-outline", test_hole_keeps_to_its_outline);
  g_test_add_func("/shapes/hole-opens-and-closes", test_hole_opens_and_closes);
  g_test_add_func("/shapes/ring-fades-with-its-hole", test_ring_fades_with_its_hole);
  g_test_add_func("/shapes/stacking-changes-once", test_stacking_changes_once);
  g_test_add_func("/shapes/passing-parts-keep-their-place", test_passing_parts_keep_their_place);
  g_test_add_func("/shapes/parts-on-different-keys-keep-their-place",
                  test_parts_on_different_keys_keep_their_place);
  g_test_add_func("/shapes/passing-part-changes-place-with-the-rest",
                  test_passing_part_changes_place_with_the_rest);
  g_test_add_func("/shapes/styles-blend", test_styles_blend);
  g_test_add_func("/shapes/pressure-follows-a-reversed-stroke",
                  test_pressure_follows_a_reversed_stroke);
  return g_test_run();
}
