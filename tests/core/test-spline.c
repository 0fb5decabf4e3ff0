/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/art.h"

/* Milliseconds over which a speed is measured. */
#define INSTANT 1.0

static IbSettings smooth(IbLoop loop) {
  IbSettings settings = ib_settings_default();
  settings.spline = TRUE;
  settings.loop = loop;
  return settings;
}

static Art *ball(float x, float y) {
  return ART(circle(P(x, y), 20));
}

static Art *hand(float angle) {
  return ART(OPEN(MIDDLE, ib_step(MIDDLE, TURN(angle), 150)));
}

/* Pixels a second, of a stroke's centre, just before a key (`way` -1) or just after it. */
static IbPoint speed_at(const IbAnimation *animation, int key, int way, guint rank) {
  const double *times = lead_of(animation)->times;
  double step = way * INSTANT / fabs(times[key + way] - times[key]);
  return ib_scale(
      ib_sub(centre_at(animation, key + 2 * step, rank), centre_at(animation, key + step, rank)),
      way * 1000 / INSTANT);
}

static void assert_smooth(const IbAnimation *animation, int arriving, int leaving, guint rank) {
  IbPoint before = speed_at(animation, arriving, -1, rank);
  assert_at(speed_at(animation, leaving, 1, rank), before, 10 + 0.03 * ib_norm(before));
}

static void test_smooth_through_uneven_gaps(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_art_key(image, "a (400ms)", face(14));
  add_art_key(image, "b (1200ms)", art_moved(face(0), MIDDLE, TURN(40), P(120, 30)));
  add_art_key(image, "c (600ms)", art_moved(face(-9), MIDDLE, TURN(70), P(200, 170)));
  add_art_key(image, "d (900ms)", art_moved(face(5), MIDDLE, TURN(-20), P(-90, 90)));
  IbSettings settings = smooth(IB_LOOP_CYCLE);
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  for (int key = 1; key <= 4; key++)
    for (guint rank = 0; rank < 6; rank++)
      assert_smooth(animation, key, key % 4, rank);
  g_assert_cmpfloat(ib_norm(speed_at(animation, 1, 1, 0)), >, 50);
}

static void test_even_motion_stays_even(void) {
  IbSettings settings = smooth(IB_LOOP_ONCE);
  g_autoptr(IbAnimation) line = ANIMATE(&settings, ball(0, 0), ball(100, 50), ball(200, 100));
  g_autoptr(IbAnimation) clock = ANIMATE(&settings, hand(0), hand(60), hand(120));
  for (int step = 0; step <= 8; step++) {
    assert_at(centre_at(line, step / 4.0, 0), P(25 * step, 12.5f * step), 0.1);
    g_assert_cmpfloat(off_art(clock, step / 4.0, hand(15 * step)), <, 0.5);
  }
}

static void test_no_overshoot(void) {
  IbSettings settings = smooth(IB_LOOP_ONCE);
  g_autoptr(IbAnimation) animation =
      ANIMATE(&settings, ball(0, 300), ball(100, 50), ball(110, 300), ball(400, 300));
  for (int step = 1; step <= 60; step++) {
    IbPoint centre = centre_at(animation, step / 20.0, 0);
    g_assert_cmpfloat(centre.x, >=, centre_at(animation, (step - 1) / 20.0, 0).x - 0.01);
    g_assert_cmpfloat(centre.y, >=, 49.5);
    g_assert_cmpfloat(centre.y, <=, 300.5);
  }
}

static void test_still_in_a_hold(void) {
  IbSettings settings = smooth(IB_LOOP_ONCE);
  g_autoptr(IbAnimation) animation =
      ANIMATE(&settings, art_moved(face(0), MIDDLE, TURN(30), P(-90, 0)), face(14), face(14),
              art_moved(face(0), MIDDLE, TURN(-40), P(90, 50)));
  for (int step = 1; step < 4; step++)
    g_assert_cmpfloat(off_art(animation, 1 + step / 4.0, face(14)), <, 0.01);
  assert_at(speed_at(animation, 1, -1, 4), P(0, 0), 3);
  assert_at(speed_at(animation, 2, 1, 4), P(0, 0), 3);
}

static void test_ping_pong_turns_back_gently(void) {
  IbSettings settings = smooth(IB_LOOP_PING_PONG);
  g_autoptr(IbAnimation) animation = ANIMATE(&settings, ball(0, 0), ball(100, 0), ball(200, 0));
  assert_at(speed_at(animation, 0, 1, 0), P(0, 0), 2);
  assert_at(speed_at(animation, 2, -1, 0), P(0, 0), 2);
}

static void test_swinging_arm_keeps_its_length(void) {
  IbSettings settings = smooth(IB_LOOP_CYCLE);
  g_autoptr(IbAnimation) animation = ANIMATE(&settings, hand(0), hand(20), hand(110), hand(60));
  for (int step = 0; step < 40; step++) {
    g_autoptr(IbLine) line = line_at(animation, step / 10.0, 0);
    assert_near(ib_line_length(line), 150, 1);
    assert_at(line->points[0], MIDDLE, 0.05);
  }
  for (int key = 1; key <= 4; key++)
    assert_smooth(animation, key, key % 4, 0);
}

static void test_jointed_figure_is_smooth(void) {
  Stance a = {P(100, 250), {{50, 70}, {130, 110}, {75, 85}, {105, 95}}};
  Stance b = {P(160, 220), {{10, -20}, {170, 200}, {55, 80}, {125, 100}}};
  Stance c = {P(300, 200), {{-10, -50}, {215, 250}, {20, 70}, {135, 130}}};
  IbSettings settings = smooth(IB_LOOP_ONCE);
  g_autoptr(IbAnimation) animation =
      ANIMATE(&settings, stick_figure(a, TRUE), stick_figure(b, TRUE), stick_figure(c, TRUE));
  for (guint rank = 0; rank < 10; rank++)
    assert_smooth(animation, 1, 1, rank);
  for (guint rank = 2; rank < 10; rank++)
    assert_near(length_at(animation, 1.3, rank), HALF_LIMB, 1);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/spline/smooth-through-uneven-gaps", test_smooth_through_uneven_gaps);
  g_test_add_func("/spline/even-motion-stays-even", test_even_motion_stays_even);
  g_test_add_func("/spline/no-overshoot", test_no_overshoot);
  g_test_add_func("/spline/still-in-a-hold", test_still_in_a_hold);
  g_test_add_func("/spline/ping-pong-turns-back-gently", test_ping_pong_turns_back_gently);
  g_test_add_func("/spline/swinging-arm-keeps-its-length", test_swinging_arm_keeps_its_length);
  g_test_add_func("/spline/jointed-figure-is-smooth", test_jointed_figure_is_smooth);
  return g_test_run();
}
