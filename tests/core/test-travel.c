/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/art.h"

#define STEPS 20

static IbCurve *hop(void) {
  return arc(P(50, 300), P(350, 300), -180);
}

static IbAnimation *ball_along(IbCurve *route, IbPoint from, IbPoint to) {
  g_autoptr(IbSnapshot) image = IMAGE(ART(circle(from, 20)), ART(circle(to, 20)));
  add_path(image, "a: motion", route);
  return animate(image, NULL);
}

/* Frees the route. */
static void assert_follows(const IbAnimation *animation, guint rank, IbCurve *route) {
  g_autoptr(IbLine) line = ib_curve_flatten(route, IB_FLATNESS);
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  ib_curve_free(route);
  for (int step = 0; step < STEPS; step++)
    assert_at(centre_at(animation, (double)step / STEPS, rank),
              ib_measure_point(measure, (double)step / STEPS), 0.3);
}

static void test_route_at_even_speed(void) {
  g_autoptr(IbAnimation) forwards = ball_along(hop(), P(50, 300), P(350, 300));
  g_autoptr(IbAnimation) backwards = ball_along(reversed(hop()), P(50, 300), P(350, 300));
  assert_follows(forwards, 0, hop());
  assert_follows(backwards, 0, hop());
}

static void test_route_that_misses_the_centres(void) {
  g_autoptr(IbAnimation) animation = ball_along(hop(), P(30, 320), P(360, 280));
  assert_at(centre_at(animation, 0.001, 0), P(30, 320), 1);
  assert_at(centre_at(animation, 0.999, 0), P(360, 280), 1);
  float first = ib_distance(centre_at(animation, 0, 0), centre_at(animation, 1.0 / STEPS, 0));
  for (int step = 1; step < STEPS; step++)
    assert_near(ib_distance(centre_at(animation, (double)step / STEPS, 0),
                            centre_at(animation, (step + 1.0) / STEPS, 0)),
                first, 0.02 * first);
}

static void test_closed_route_is_a_lap(void) {
  g_autoptr(IbAnimation) lap = ball_along(circle(MIDDLE, 100), P(200, 300), P(200, 300));
  assert_follows(lap, 0, moved(circle(MIDDLE, 100), MIDDLE, TURN(90), P(0, 0)));
  g_autoptr(IbAnimation) half = ball_along(circle(MIDDLE, 100), P(200, 300), P(200, 100));
  assert_at(centre_at(half, 0.5, 0), P(100, 200), 0.3);
}

static void test_route_leaves_scenery(void) {
  g_autoptr(IbSnapshot) image =
      IMAGE(ART(circle(P(50, 300), 20), bar(380)), ART(circle(P(350, 300), 20), bar(380)));
  add_path(image, "a: motion", hop());
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_follows(animation, 0, hop());
  assert_at(centre_at(animation, 0.5, 1), P(200, 380), 0.01);
}

static void test_route_carries_a_passing_part(void) {
  g_autoptr(IbSnapshot) image = IMAGE(ART(bar(380)), ART(bar(380)), ART(bar(380)));
  add_path(image, "a: ball", circle(P(50, 300), 20));
  add_path(image, "c: ball", circle(P(650, 300), 20));
  add_path(image, "a: motion", hop());
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_follows(animation, 1, hop());
  assert_at(centre_at(animation, 0.5, 0), P(200, 380), 0.01);
}

static void test_turns_spin_about_the_centre(void) {
  for (int turns = -2; turns <= 2; turns++) {
    IbSettings settings = ib_settings_default();
    settings.turns = turns;
    g_autoptr(IbAnimation) animation = ANIMATE(&settings, ART(bar(100)), ART(bar(300)));
    Art *wanted = art_moved(ART(bar(120)), P(200, 120), TURN(36 * turns), P(0, 0));
    g_assert_cmpfloat(off_art(animation, 0.1, wanted), <, 0.05);
  }
}

static void test_turns_keep_a_pivot(void) {
  IbSettings settings = ib_settings_default();
  settings.turns = -1;
  g_autoptr(IbAnimation) animation =
      ANIMATE(&settings, ART(OPEN(MIDDLE, P(300, 200))), ART(OPEN(MIDDLE, P(200, 300))));
  g_assert_cmpfloat(off_art(animation, 1 / 3.0, ART(OPEN(MIDDLE, P(200, 100)))), <, 0.05);
}

static void test_turns_through_an_empty_key(void) {
  IbSettings settings = ib_settings_default();
  settings.turns = 1;

  g_autoptr(IbAnimation) animation = ANIMATE(&settings, ART(bar(100)), NO_ART, ART(bar(260)));
  g_assert_cmpfloat(off_art(animation, 0.25, ART(OPEN(P(200, 20), P(200, 220)))), <, 0.05);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/travel/route-at-even-speed", test_route_at_even_speed);
  g_test_add_func("/travel/route-that-misses-the-centres", test_route_that_misses_the_centres);
  g_test_add_func("/travel/closed-route-is-a-lap", test_closed_route_is_a_lap);
  g_test_add_func("/travel/route-leaves-scenery", test_route_leaves_scenery);
  g_test_add_func("/travel/route-carries-a-passing-part", test_route_carries_a_passing_part);
  g_test_add_func("/travel/turns-spin-about-the-centre", test_turns_spin_about_the_centre);
  g_test_add_func("/travel/turns-keep-a-pivot", test_turns_keep_a_pivot);
  g_test_add_func("/travel/turns-through-an-empty-key", test_turns_through_an_empty_key);
  return g_test_run();
}
