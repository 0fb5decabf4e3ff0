/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/strokes/match/match-cost.h"
#include "tests/core/art.h"

/* `b` has the strokes of `a` in the same order, and is redrawn in another. Takes over both. */
static void assert_pairs(Art *a, Art *b) {
  g_autofree guint *places = g_new0(guint, b->len);
  guint n = a->len;
  g_autoptr(IbAnimation) animation = ANIMATE(NULL, a, art_redrawn(b, places));
  g_ptr_array_unref(b);
  for (guint i = 0; i < n; i++)
    g_assert_cmpint(partner_of(animation, i), ==, places[i]);
}

static void test_a_polygon_is_like_itself(void) {
  for (guint sides = 3; sides <= 8; sides++) {
    IbPoint corners[8];
    for (guint i = 0; i < sides; i++)
      corners[i] = ib_polar(50, 2 * IB_PI * i / sides);
    g_autoptr(IbCurve) curve = curve_through(corners, sides, TRUE);
    g_autoptr(IbLine) line = ib_curve_flatten(curve, IB_FLATNESS);
    g_autoptr(IbMeasure) measure = ib_measure_new(line);
    IbStrokeDescriptor sketch;
    ib_stroke_descriptor_init(&sketch, NULL, measure);
    assert_near(ib_match_cost(&sketch, ib_similarity_identity(), &sketch, G_MAXFLOAT).cost, 0,
                0.01);
    assert_near(ib_match_cost_of_shape(&sketch, &sketch).cost, 0, 0.01);
    ib_stroke_descriptor_clear(&sketch);
  }
}

static void test_drawing_moved_scaled_and_turned(void) {
  for (int angle = 0; angle < 360; angle += 23) {
    IbPoint turn = ib_polar(random_between(0.4f, 2.5f), DEGREES(angle));
    Art *art = scribbles(3 + angle / 15);
    assert_pairs(art, art_moved(art_copy(art), MIDDLE, turn, P(500, -200)));
    assert_pairs(face(14), art_moved(face(6), MIDDLE, turn, P(-90, 40)));
  }
}

static void test_limbs_that_swing_apart(void) {
  Stance down = {P(200, 250), {{50, 70}, {130, 110}, {75, 85}, {105, 95}}};
  Stance up = {P(230, 220), {{-20, -60}, {200, 240}, {35, 70}, {145, 110}}};
  for (int in_halves = FALSE; in_halves <= TRUE; in_halves++) {
    assert_pairs(stick_figure(down, in_halves), stick_figure(up, in_halves));
    assert_pairs(stick_figure(up, in_halves), stick_figure(down, in_halves));
  }
}

static void test_two_things_go_their_own_ways(void) {
  for (int angle = 0; angle <= 150; angle += 30) {
    Art *other = art_moved(scribbles(7), MIDDLE, UNTURNED, P(500, 0));
    Art *next = art_moved(art_copy(other), MIDDLE, UNTURNED, P(60, 90));
    assert_pairs(art_join(face(14), other),
                 art_join(art_moved(face(14), MIDDLE, TURN(angle), P(-40, -70)), next));
  }
}

static void test_figure_crosses_scenery(void) {
  Art *scenery = scribbles(30);
  Art *a = art_join(art_moved(face(14), MIDDLE, UNTURNED, P(-150, 0)), art_copy(scenery));
  assert_pairs(a, art_join(art_moved(face(-8), MIDDLE, TURN(15), P(150, 0)), scenery));
}

static Art *shifted(const Art *art, IbPoint shift) {
  return art_moved(art_copy(art), MIDDLE, UNTURNED, shift);
}

/* Takes over the marks, and the scenery that stays still. */
static void assert_shifts(Art *marks, IbPoint shift, Art *scenery) {
  g_autoptr(Art) next = art_join(shifted(marks, shift), art_copy(scenery));
  Art *halfway = art_join(shifted(marks, ib_scale(shift, 0.5f)), art_copy(scenery));
  g_autoptr(IbAnimation) animation =
      ANIMATE(NULL, art_join(marks, scenery), art_redrawn(next, NULL));
  g_assert_cmpfloat(off_art(animation, 0.5, halfway), <, 0.5);
}

static void test_a_ring_shifts_onto_one_of_its_circles(void) {
  for (int n = 3; n <= 8; n++)
    for (int landing = 1; landing < n; landing++) {
      Art *ring = NO_ART;
      for (int i = 0; i < n; i++)
        g_ptr_array_add(ring, circle(ib_step(MIDDLE, TURN(360.0f * i / n), 30), 6));
      assert_shifts(ring, ib_scale(ib_sub(TURN(360.0f * landing / n), UNTURNED), 30), NO_ART);
    }
}

static void test_a_row_shifts_by_whole_pitches(void) {
  for (int n = 3; n <= 96; n *= 2)
    for (int pitches = 1; pitches <= 2; pitches++) {
      Art *ticks = NO_ART, *scallops = NO_ART;
      for (int i = 0; i < n; i++) {
        g_ptr_array_add(ticks, OPEN(P(20 * i, 40), P(20 * i + 5, 60)));
        g_ptr_array_add(scallops, arc(P(20 * i, 40), P(20 * i + 20, 40), 6));
      }
      assert_shifts(ticks, P(20 * pitches, 0), face(14));
      assert_shifts(scallops, P(-20 * pitches, 0), NO_ART);
    }
}

static void test_a_figure_passes_a_twin_of_its_eye(void) {
  assert_shifts(face(14), P(300, 0), ART(circle(P(322, 178), 8)));
}

static void test_colours_tell_balls_apart(void) {
  g_autoptr(IbSnapshot) image = IMAGE(ART(circle(P(100, 200), 30), circle(P(300, 200), 30)),
                                      ART(circle(P(100, 200), 30), circle(P(300, 200), 30)));
  set_document(image, "'styles': [{'path': 'a', 'fill': 'red'}, {'path': 'b', 'fill': 'red'},"
                      "{'path': 'a', 'stroke': 1, 'fill': 'blue'},"
                      "{'path': 'b', 'stroke': 0, 'fill': 'blue'}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpint(partner_of(animation, 0), ==, 1);
  g_assert_cmpint(partner_of(animation, 1), ==, 0);
  assert_at(centre_at(animation, 0.25, 0), P(150, 200), 0.1);
}

static void test_recoloured_drawing_pairs_by_shape(void) {
  guint places[6];
  g_autoptr(Art) next = art_moved(face(5), MIDDLE, TURN(10), P(20, 0));
  g_autoptr(IbSnapshot) image = IMAGE(face(14), art_redrawn(next, places));
  set_document(image, "'styles': [{'path': 'b', 'color': 'red', 'width': 9}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(places); i++)
    g_assert_cmpint(partner_of(animation, i), ==, places[i]);
}

static void test_part_names_override(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_layer(image, "a");
  add_layer(image, "b");
  add_path(image, "a: up", bar(300));
  add_path(image, "a: down", bar(100));
  add_path(image, "b: down", bar(300));
  add_path(image, "b: up", circle(P(200, 100), 5));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpint(partner_of(animation, 0), ==, 1);
  g_assert_cmpint(partner_of(animation, 1), ==, 0);
}

static IbAnimation *bars_with(const char *document, const IbSettings *settings) {
  g_autoptr(IbSnapshot) image =
      IMAGE(ART(bar(100), bar(200), bar(300)), ART(bar(310), bar(210), bar(110)));
  if (document)
    set_document(image, document);
  return animate(image, settings);
}

#define FIRST_TO_FIRST "'from': {'path': 'a', 'stroke': 0}, 'to': {'path': 'b', 'stroke': 0}"

static void test_forced_pair_overrides(void) {
  g_autoptr(IbAnimation) animation = bars_with("'pairs': [{" FIRST_TO_FIRST "}]", NULL);
  g_assert_cmpint(partner_of(animation, 0), ==, 0);
  assert_at(centre_at(animation, 0.5, 0), P(200, 205), 0.1);
  g_assert_cmpuint(strokes_at(animation, 0.5), ==, 3);
}

static void test_forced_direction_turns_a_line(void) {
  g_autoptr(IbAnimation) animation =
      bars_with("'pairs': [{" FIRST_TO_FIRST ", 'direction': 'reversed'}]", NULL);
  g_autoptr(IbLine) late = line_at(animation, 0.999, 0);
  assert_at(late->points[0], P(300, 310), 2);
  assert_near(length_at(animation, 0.5, 0), 200, 0.5);
}

static void test_forced_pair_holds_on_the_way_back(void) {
  IbSettings settings = ib_settings_default();
  settings.loop = IB_LOOP_CYCLE;
  g_autoptr(IbAnimation) animation = bars_with("'pairs': [{" FIRST_TO_FIRST "}]", &settings);
  assert_at(centre_at(animation, 1.5, 0), P(200, 205), 0.1);
}

static void test_later_forced_pair_counts(void) {
  g_autoptr(IbAnimation) animation = bars_with(
      "'pairs': [{'from': {'path': 'a', 'stroke': 0}, 'to': null}, {" FIRST_TO_FIRST "}]", NULL);
  g_assert_cmpint(partner_of(animation, 0), ==, 0);
}

static void test_forced_to_have_no_partner(void) {
  g_autoptr(IbAnimation) animation =
      bars_with("'pairs': [{'from': {'path': 'a', 'stroke': 1}, 'to': null},"
                "{'from': null, 'to': {'path': 'b', 'stroke': 1}}]",
                NULL);
  g_assert_cmpint(partner_of(animation, 0), ==, 2);
  g_assert_cmpint(partner_of(animation, 1), ==, -1);
  g_assert_cmpuint(strokes_at(animation, 0.5), ==, 4);
}

static void test_pairing_by_order(void) {
  IbSettings settings = ib_settings_default();
  settings.pairing = IB_PAIRING_ORDER;
  g_autoptr(IbAnimation) found = bars_with(NULL, NULL);
  g_autoptr(IbAnimation) trusted = bars_with(NULL, &settings);
  for (int i = 0; i < 3; i++) {
    g_assert_cmpint(partner_of(found, i), ==, 2 - i);
    g_assert_cmpint(partner_of(trusted, i), ==, i);
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/pairing/a-polygon-is-like-itself", test_a_polygon_is_like_itself);
  g_test_add_func("/pairing/drawing-moved-scaled-and-turned", test_drawing_moved_scaled_and_turned);
  g_test_add_func("/pairing/limbs-that-swing-apart", test_limbs_that_swing_apart);
  g_test_add_func("/pairing/two-things-go-their-own-ways", test_two_things_go_their_own_ways);
  g_test_add_func("/pairing/figure-crosses-scenery", test_figure_crosses_scenery);
  g_test_add_func("/pairing/ring-shifts", test_a_ring_shifts_onto_one_of_its_circles);
  g_test_add_func("/pairing/row-shifts", test_a_row_shifts_by_whole_pitches);
  g_test_add_func("/pairing/figure-passes-a-twin", test_a_figure_passes_a_twin_of_its_eye);
  g_test_add_func("/pairing/colours-tell-balls-apart", test_colours_tell_balls_apart);
  g_test_add_func("/pairing/recoloured-drawing-pairs-by-shape",
                  test_recoloured_drawing_pairs_by_shape);
  g_test_add_func("/pairing/part-names-override", test_part_names_override);
  g_test_add_func("/pairing/forced-pair-overrides", test_forced_pair_overrides);
  g_test_add_func("/pairing/forced-direction-turns-a-line", test_forced_direction_turns_a_line);
  g_test_add_func("/pairing/forced-pair-holds-on-the-way-back",
                  test_forced_pair_holds_on_the_way_back);
  g_test_add_func("/pairing/later-forced-pair-counts", test_later_forced_pair_counts);
  g_test_add_func("/pairing/forced-to-have-no-partner", test_forced_to_have_no_partner);
  g_test_add_func("/pairing/pairing-by-order", test_pairing_by_order);
  return g_test_run();
}
