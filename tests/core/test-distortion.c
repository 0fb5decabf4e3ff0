/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/flat-figures.h"

/* Which poses are warned of, and where. */

/* The mark runs along the upper arm, and past the elbow. */
static void test_a_speed_line_stays_whole_and_is_no_tear(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 100, 290, 200}, none);
  paint(paint(layer, BODY, red), (IbRect){200, 100, 180, 24}, blue);
  paint(layer, (IbRect){209, 130, 90, 4}, green);
  add_bones(image, "a", SPINE, OPEN(P(205, 112), P(288, 112), P(368, 112)));
  add_pose(image, "b", SPINE, OPEN(P(205, 112), P(288, 112), P(288, 32)));
  g_autoptr(IbPixels) frame = last_frame(image);
  for (int x = 211; x < 297; x++)
    assert_color(color_at(frame, x, 132), green);
}

static void test_an_ordinary_elbow_is_not_warned_of(void) {
  for (int thickness = 20; thickness <= 50; thickness += 15)
    for (int degrees = 60; degrees <= 150; degrees += 30) {
      g_autoptr(IbSnapshot) image = new_image();
      add_painted(image, "a", (IbRect){100, 200 - thickness / 2, 200, thickness}, red);
      add_bones(image, "a", arm(0, 0));
      add_pose(image, "b", arm(0, degrees));
      g_autoptr(IbAnimation) animation = animate(image, NULL);
      g_assert_cmpuint(animation->warnings->len, ==, 0);
    }
}

/* Two bones pull one block apart, and no limb can be cut from it, as they are in one chain. */
static void test_a_web_is_warned_of(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "a", (IbRect){50, 180, 180, 40}, red);
  add_bones(image, "a", OPEN(P(60, 190), P(220, 200), P(60, 210)));
  add_pose(image, "b", OPEN(P(60, 190), P(220, 200), P(370, 260)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(has_warning(animation, "The bones tear or crush the art"));
}

static void test_a_limb_that_is_torn_off_is_warned_of(void) {
  g_autoptr(IbSnapshot) image = flat_figure(PLAIN);
  add_pose(image, "b", SPINE, OPEN(P(260, 112), P(260, 190), P(260, 270)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(has_warning(animation, "The bones tear or crush the art"));
}

/* The arm shows at the shoulder and below the elbow, and only as a line between. */
static void test_an_arm_that_is_pinched_off_is_warned_of(void) {
  g_autoptr(IbSnapshot) image = flat_figure(OUTLINED);
  IbLayer *layer = image->layers->pdata[0];
  paint(layer, (IbRect){198, 170, 24, 24}, none);
  draw_shape(layer, (IbRect){196, 170, 10, 24}, red, OUTLINED);
  paint(paint(layer, (IbRect){196, 172, 2, 20}, red), (IbRect){209, 170, 2, 24}, ink);
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(has_warning(animation, "The bones tear or crush the art"));
}

/* The body has no line where the arm's bones are, so the cut is only a guess. */
static void test_a_guessed_cut_is_warned_of_once_it_opens(void) {
  for (int is_raised = FALSE; is_raised <= TRUE; is_raised++) {
    g_autoptr(IbSnapshot) image = new_image();
    IbLayer *layer = add_painted(image, "a", ib_rect_union(BODY, ARM), none);
    draw_shape(layer, ib_rect_union(BODY, ARM), red, OUTLINED);
    add_bones(image, "a", SPINE, HANGING);
    add_pose(image, "b", SPINE, is_raised ? RAISED : OPEN(P(210, 112), P(212, 190), P(214, 270)));
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_autoptr(GArray) problems = ib_plan_problems(animation->plan);
    g_assert_cmpuint(problems->len, ==, is_raised);
    if (is_raised)
      g_assert_cmpfloat(ib_rect_gap(g_array_index(problems, IbTrackProblem, 0).problem.box,
                                    (IbRect){320, 110, 1, 20}),
                        ==, 0);
  }
}

static void test_a_bad_pose_is_warned_of_with_no_inbetween(void) {
  g_autoptr(IbSnapshot) image = flat_figure(PLAIN);
  add_pose(image, "b", SPINE, OPEN(P(260, 112), P(260, 190), P(260, 270)));
  IbSettings settings = ib_settings_default();
  settings.inbetweens = 0;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  g_assert_true(has_warning(animation, "The bones tear or crush the art"));
  for (int key = 0; key < 2; key++) {
    g_autoptr(GArray) boxes =
        ib_plan_problem_boxes(animation->plan, ib_art_time_at(lead_of(animation), key));
    g_assert_cmpuint(boxes->len, ==, key);
    if (key)
      g_assert_true(ib_rect_has(g_array_index(boxes, IbRect, 0), 235, 114));
  }
}

/* The arm is a root, and goes straight from one side of the turning body to the other. */
static void test_a_bad_pose_between_sound_keys_is_warned_of(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){170, 20, 90, 200}, none);
  paint(paint(layer, (IbRect){170, 20, 60, 100}, red), (IbRect){228, 20, 16, 60}, blue);
  IbCurve *spine = OPEN(P(200, 200), P(200, 30)), *limb = OPEN(P(236, 28), P(236, 72));
  add_bones(image, "a", copied(spine), copied(limb));
  add_pose(image, "b", moved(spine, P(200, 200), heading(1, 170), P(0, 0)),
           moved(moved(limb, P(236, 28), heading(1, -40), P(0, 0)), P(200, 200), heading(1, 170),
                 P(0, 0)));
  IbSettings settings = ib_settings_default();
  for (settings.inbetweens = 0; settings.inbetweens < 2; settings.inbetweens++) {
    g_autoptr(IbAnimation) animation = animate(image, &settings);
    g_assert_cmpint(has_warning(animation, "The bones tear"), ==, settings.inbetweens);
  }
}

/* The forearm is drawn folded on the upper arm, and is small beside the body. */
static void test_a_ruined_limb_is_warned_of_however_large_the_body(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){0, 0, 290, 400}, none);
  paint(paint(layer, (IbRect){0, 0, 200, 400}, red), (IbRect){200, 190, 90, 20}, blue);
  add_bones(image, "a", OPEN(P(100, 390), P(100, 10)), OPEN(P(202, 194), P(285, 200), P(215, 206)));
  add_pose(image, "b", OPEN(P(100, 390), P(100, 10)), OPEN(P(202, 194), P(285, 200), P(350, 226)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(has_warning(animation, "The bones tear or crush the art"));
}

/* The green shape shows only beyond the arm, and may be the corner of a coat. */
static void test_art_that_an_arm_carries_off_is_warned_of(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 100, 150, 200}, none);
  draw_shape(layer, BODY, red, OUTLINED);
  draw_shape(layer, (IbRect){210, 140, 36, 40}, green, OUTLINED);
  draw_shape(layer, ARM, blue, OUTLINED);
  add_bones(image, "a", SPINE, HANGING);
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(GArray) problems = ib_plan_problems(animation->plan);
  g_assert_cmpuint(problems->len, ==, 1);
  g_assert_true(ib_rect_has(g_array_index(problems, IbTrackProblem, 0).problem.box, 258, 90));
}

/* The legs are drawn in one block, which is crushed from end to end as they swing together. */
static void test_art_that_is_crushed_between_two_chains_is_warned_of(void) {
  for (int degrees = 5; degrees <= 65; degrees += 60) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, "a", (IbRect){100, 40, 100, 280}, red);
    IbCurve *spine = OPEN(P(150, 150), P(150, 50)), *left = OPEN(P(125, 160), P(125, 310)),
            *right = OPEN(P(175, 160), P(175, 310));
    add_bones(image, "a", copied(spine), copied(left), copied(right));
    add_pose(image, "b", spine, moved(left, P(125, 160), heading(1, degrees), P(0, 0)),
             moved(right, P(175, 160), heading(1, degrees), P(0, 0)));
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_assert_cmpint(has_warning(animation, "The bones tear or crush the art"), ==, degrees > 5);
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/distortion/web", test_a_web_is_warned_of);
  g_test_add_func("/distortion/crush", test_art_that_is_crushed_between_two_chains_is_warned_of);
  g_test_add_func("/distortion/torn-off", test_a_limb_that_is_torn_off_is_warned_of);
  g_test_add_func("/distortion/a-guessed-cut-is-warned-of-once-it-opens",
                  test_a_guessed_cut_is_warned_of_once_it_opens);
  g_test_add_func("/distortion/a-bad-pose-is-warned-of-with-no-inbetween",
                  test_a_bad_pose_is_warned_of_with_no_inbetween);
  g_test_add_func("/distortion/a-bad-pose-between-sound-keys-is-warned-of",
                  test_a_bad_pose_between_sound_keys_is_warned_of);
  g_test_add_func("/distortion/elbow", test_an_ordinary_elbow_is_not_warned_of);
  g_test_add_func("/distortion/speed-line", test_a_speed_line_stays_whole_and_is_no_tear);
  g_test_add_func("/distortion/ruined-limb",
                  test_a_ruined_limb_is_warned_of_however_large_the_body);
  g_test_add_func("/distortion/carried-off", test_art_that_an_arm_carries_off_is_warned_of);
  g_test_add_func("/distortion/pinch", test_an_arm_that_is_pinched_off_is_warned_of);
  return g_test_run();
}
