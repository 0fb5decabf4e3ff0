/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/paint.h"

typedef struct {
  Shader shader;
  IbAffine place;
} Thing;

#define THINGS(...)                                                                                \
  (Thing[]) {                                                                                      \
    __VA_ARGS__, {0}                                                                               \
  }

static IbLayer *add_things(IbSnapshot *image, const char *name, gboolean on_paper,
                           const Thing *things) {
  IbLayer *layer =
      on_paper ? add_painted(image, name, image->canvas, white) : add_layer(image, name);
  for (; things->shader; things++)
    paint_on(image, layer, things->shader, things->place, TRUE);
  return layer;
}

static void assert_frame(const IbAnimation *animation, double position, gboolean on_paper,
                         const Thing *things) {
  g_autoptr(IbSnapshot) image = new_image();
  float error = frame_error(animation, position, add_things(image, "wanted", on_paper, things));
  g_assert_cmpfloat(error, <, on_paper ? RESAMPLED / 15 : 1.5f * RESAMPLED);
}

static void test_marks_move_on_their_own(void) {
  for (int paper = FALSE; paper <= TRUE; paper++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_things(image, "a", paper,
               THINGS({badge, AT(60, 70)}, {ball, AT(350, 200)}, {plank, AT(150, 360)}));
    add_things(image, "b", paper,
               THINGS({badge, placed(1, 1, 80, P(330, 70))}, {ball, placed(2, 2, 0, P(70, 200))},
                      {plank, AT(150, 360)}));
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_assert_cmpuint(animation->warnings->len, ==, 0);
    assert_frame(animation, 0.5, paper,
                 THINGS({badge, placed(1, 1, 40, P(195, 70))},
                        {ball, placed(1.5f, 1.5f, 0, P(210, 200))}, {plank, AT(150, 360)}));
  }
}

static IbColor red_ball(IbPoint point) {
  return ib_color_scale(red, ball(point).a);
}

static void test_balls_that_change_places_are_not_flipped(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_things(image, "a", FALSE, THINGS({ball, AT(100, 100)}, {red_ball, AT(300, 300)}));
  add_things(image, "b", FALSE, THINGS({ball, AT(300, 100)}, {red_ball, AT(100, 300)}));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_frame(animation, 0.25, FALSE, THINGS({ball, AT(150, 100)}, {red_ball, AT(250, 300)}));
}

static void test_twins_take_the_least_way(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_things(image, "a", FALSE,
             THINGS({ball, AT(50, 50)}, {ball, AT(150, 50)}, {ball, AT(50, 350)}));
  add_things(image, "b", FALSE,
             THINGS({ball, AT(130, 70)}, {ball, AT(290, 50)}, {ball, AT(350, 330)}));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_frame(animation, 0.5, FALSE,
               THINGS({ball, AT(90, 60)}, {ball, AT(220, 50)}, {ball, AT(200, 340)}));
}

static void test_a_ball_lands_on_a_floor_of_its_own_layer(void) {
  for (int paper = FALSE; paper <= TRUE; paper++) {
    g_autoptr(IbSnapshot) image = new_image();
    Thing floor = {plank, placed(3, 1, 0, P(50, 308))};
    add_things(image, "a", paper, THINGS(floor, {ball, AT(100, 80)}));
    add_things(image, "b", paper, THINGS(floor, {ball, placed(1.5f, 0.7f, 0, P(200, 286.3f))}));
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_assert_cmpuint(animation->warnings->len, ==, 0);
    assert_frame(animation, 0.5, paper,
                 THINGS(floor, {ball, placed(1.25f, 0.85f, 0, P(150, 183.15f))}));
  }
}

static void test_objects_that_come_to_overlap_stay_whole(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_things(image, "key 1", FALSE, THINGS({ball, AT(350, 190)}, {badge, AT(60, 200)}));
  add_things(image, "key 2", FALSE, THINGS({ball, AT(250, 190)}, {badge, AT(190, 200)}));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  assert_frame(animation, 0.5, FALSE, THINGS({ball, AT(300, 190)}, {badge, AT(125, 200)}));
  g_assert_cmpfloat(pixel_change(animation, 0.9999, 1), <, 0.1f);
}

static void test_guides_say_which_twin_is_which(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_things(image, "a", FALSE, THINGS({badge, AT(80, 100)}, {badge, AT(80, 300)}));
  add_things(image, "b", FALSE, THINGS({badge, AT(320, 100)}, {badge, AT(320, 300)}));
  add_path(image, "a: one", circle(P(80, 100), 50));
  add_path(image, "b: one", circle(P(320, 300), 50));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_frame(animation, 0.25, FALSE, THINGS({badge, AT(140, 150)}, {badge, AT(140, 250)}));
}

static void test_paths_that_stayed_behind_do_not_steer(void) {
  g_autoptr(IbSnapshot) image = PICTURES(badge, AT(80, 100), AT(320, 300));
  add_path(image, "a", circle(P(80, 100), 50));
  add_path(image, "b", circle(P(80, 100), 50));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_frame(animation, 0.5, FALSE, THINGS({badge, AT(200, 200)}));
}

static void test_paths_alone_carry_a_copied_key(void) {
  g_autoptr(IbSnapshot) image = PICTURES(badge, AT(80, 100), AT(80, 100), AT(80, 100));
  IbPoint centres[] = {P(80, 100), P(320, 100), P(320, 300)};
  for (int k = 0; k < 3; k++)
    add_path(image, ((const char *[]){"a", "b", "c"})[k], circle(centres[k], 20));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_frame(animation, 1, FALSE, THINGS({badge, AT(320, 100)}));
  assert_frame(animation, 1.5, FALSE, THINGS({badge, AT(320, 200)}));
  assert_frame(animation, 2, FALSE, THINGS({badge, AT(320, 300)}));
}

static IbLayer *add_group(IbSnapshot *image, const char *name, const Thing *things) {
  static int id = 1000;
  IbLayer *group = add_things(image, name, FALSE, things);
  ib_layer_make_group(group);
  for (; things->shader; things++) {
    const char *part = things->shader == badge ? "body" : things->shader == plank ? "arm" : "ball";
    paint_on(image, ib_snapshot_add_layer(image, group, id++, part), things->shader, things->place,
             TRUE);
  }
  return group;
}

static void test_a_child_stays_on_its_hinge(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_group(image, "a", THINGS({badge, AT(70, 200)}, {plank, placed(1, 1, -70, P(70, 200))}));
  add_group(image, "b", THINGS({badge, AT(290, 200)}, {plank, placed(1, 1, 70, P(290, 200))}));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_frame(animation, 0.5, FALSE, THINGS({badge, AT(180, 200)}, {plank, AT(180, 200)}));
}

static void test_a_group_that_turns_keeps_together(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_group(image, "a", THINGS({badge, AT(200, 200)}, {plank, AT(270, 200)}));
  add_group(image, "b",
            THINGS({badge, placed(1, 1, 90, MIDDLE)}, {plank, placed(1, 1, 90, P(200, 270))}));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_frame(animation, 0.5, FALSE,
               THINGS({badge, placed(1, 1, 45, MIDDLE)},
                      {plank, placed(1, 1, 45, ib_step(MIDDLE, TURN(45), 70))}));
}

static void test_a_group_of_discs_turns_as_one(void) {
  g_autoptr(IbSnapshot) image = new_image();
  Thing things[3][4] = {0};
  for (int step = 0; step < 3; step++)
    for (int i = 0; i < 3; i++)
      things[step][i] =
          (Thing){ball, placed(1, 1, 0, ib_step(MIDDLE, TURN(70 * step + 40 * i * i), 90))};
  add_group(image, "a", things[0]);
  add_group(image, "b", things[2]);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_frame(animation, 0.5, FALSE, things[1]);
}

static IbColor grating(IbPoint p) {
  gboolean is_ink = fabsf(p.x) < 60 && p.y > -30 && p.y < p.x / 2 + 10 && fmodf(p.x + 60, 9) < 2.5f;
  return is_ink || (fabsf(p.x) < 60 && fabsf(p.y + 30) < 1.3f) ? (IbColor){0.3f, 0.1f, 0, 1}
                                                               : (IbColor){0};
}

static void test_thin_lines_on_paper_are_copies_at_any_size(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_things(image, "a", TRUE, THINGS({grating, placed(1.6f, 1.6f, 0, P(110, 80))}));
  add_things(image, "b", TRUE, THINGS({grating, placed(0.7f, 0.7f, 30, P(330, 330))}));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbDrawing) drawing = drawing_at(animation, 0.5);
  const IbSprite *sprite = &g_array_index(drawing->sprites, IbSprite, drawing->sprites->len - 1);
  g_assert_cmpint(sprite->join, ==, IB_SOURCES_ONE);
  assert_near(ib_angle(sprite->sources[0].transform.x), DEGREES(15), 0.01f);
}

static void test_marks_that_the_canvas_hides_come_along(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_things(image, "key 1", FALSE, THINGS({badge, AT(350, 200)}));
  add_things(image, "key 2", FALSE, THINGS({badge, AT(150, 200)}, {plank, AT(215, 200)}));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  assert_frame(animation, 0.5, FALSE, THINGS({badge, AT(250, 200)}, {plank, AT(315, 200)}));
}

static void test_a_puppet_may_leave_the_canvas(void) {
  g_autoptr(IbSnapshot) image = PICTURES(badge, AT(80, 100), AT(80, 100));
  add_path(image, "a", circle(P(80, 100), 20));
  add_path(image, "b", circle(P(3000, 100), 20));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 1);
  g_assert_cmpfloat(total_alpha(frame), ==, 0);
}

static void test_a_group_fades_as_one(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_group(image, "a", THINGS({badge, AT(100, 200)}, {ball, AT(100, 190)}));
  add_group(image, "b", THINGS({badge, AT(300, 200)}, {ball, AT(300, 190)}))->picture.opacity = 0;
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  g_assert_cmpfloat(ib_color_distance(color_at(frame, 200, 190), ib_color_scale(blue, 0.5f)), <,
                    0.01f);
}

static void test_a_part_passes_through_a_key_that_lacks_it(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_group(image, "a", THINGS({badge, AT(60, 100)}, {ball, AT(40, 300)}));
  add_group(image, "b", THINGS({badge, AT(340, 100)}));
  add_group(image, "c", THINGS({badge, AT(60, 100)}, {ball, AT(360, 300)}));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_frame(animation, 1, FALSE, THINGS({badge, AT(340, 100)}, {ball, AT(200, 300)}));
  assert_frame(animation, 1.5, FALSE, THINGS({badge, AT(200, 100)}, {ball, AT(280, 300)}));
}

static void test_what_has_no_partner_fades_with_its_neighbour(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_things(image, "a (key)", FALSE, THINGS({badge, AT(60, 200)}));
  add_things(image, "b (key)", FALSE, THINGS({badge, AT(300, 200)}, {ball, AT(300, 140)}));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.25);
  assert_near(color_at(frame, 120, 140).a, 0.25f, 0.01f);
  g_assert_true(has_warning(animation, "from “a (key)” to “b (key)” may look wrong. Paint fades"));
  g_assert_true(has_warning(animation, "40 × 40 pixels, at x 280, y 120"));
  g_assert_true(has_warning(animation, "guide path"));
}

static void test_scenery_does_not_spin(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_things(image, "a", FALSE, THINGS({badge, AT(60, 100)}, {plank, AT(150, 360)}));
  add_things(image, "b", FALSE, THINGS({badge, AT(340, 100)}, {plank, AT(150, 360)}));
  IbSettings settings = ib_settings_default();
  settings.turns = 1;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  assert_frame(animation, 0.25, FALSE,
               THINGS({badge, placed(1, 1, 90, P(130, 100))}, {plank, AT(150, 360)}));
}

/* Lone pixels in a lattice, of which the lower half is moved. */
static void test_a_spray_of_specks_keeps_all_its_paint(void) {
  g_autoptr(IbSnapshot) image = new_image();
  for (int k = 0; k < 2; k++) {
    g_autoptr(IbPixels) pixels = ib_pixels_new(image->canvas, image->format);
    for (int y = 50; y < 350; y += 6)
      for (int x = 50; x < 350; x += 6)
        ib_pixels_set(pixels, x + (y > 200 ? 2 * k : 0), y, 1, &black);
    add_layer(image, k ? "b" : "a")->picture.pixels = ib_pixels_trim(pixels);
  }
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  assert_near(total_alpha(frame), 2500, 250);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/objects/marks-move-on-their-own", test_marks_move_on_their_own);
  g_test_add_func("/objects/balls-that-change-places-are-not-flipped",
                  test_balls_that_change_places_are_not_flipped);
  g_test_add_func("/objects/twins-take-the-least-way", test_twins_take_the_least_way);
  g_test_add_func("/objects/guides-say-which-twin-is-which", test_guides_say_which_twin_is_which);
  g_test_add_func("/objects/paths-that-stayed-behind-do-not-steer",
                  test_paths_that_stayed_behind_do_not_steer);
  g_test_add_func("/objects/paths-alone-carry-a-copied-key", test_paths_alone_carry_a_copied_key);
  g_test_add_func("/objects/a-child-stays-on-its-hinge", test_a_child_stays_on_its_hinge);
  g_test_add_func("/objects/a-group-that-turns-keeps-together",
                  test_a_group_that_turns_keeps_together);
  g_test_add_func("/objects/a-group-fades-as-one", test_a_group_fades_as_one);
  g_test_add_func("/objects/a-part-passes-through-a-key-that-lacks-it",
                  test_a_part_passes_through_a_key_that_lacks_it);
  g_test_add_func("/objects/what-has-no-partner-fades-with-its-neighbour",
                  test_what_has_no_partner_fades_with_its_neighbour);
  g_test_add_func("/objects/scenery-does-not-spin", test_scenery_does_not_spin);
  g_test_add_func("/objects/a-spray-of-specks-keeps-all-its-paint",
                  test_a_spray_of_specks_keeps_all_its_paint);
  g_test_add_func("/objects/a-ball-lands-on-a-floor-of-its-own-layer",
                  test_a_ball_lands_on_a_floor_of_its_own_layer);
  g_test_add_func("/objects/objects-that-come-to-overlap-stay-whole",
                  test_objects_that_come_to_overlap_stay_whole);
  g_test_add_func("/objects/a-group-of-discs-turns-as-one", test_a_group_of_discs_turns_as_one);
  g_test_add_func("/objects/thin-lines-on-paper-are-copies-at-any-size",
                  test_thin_lines_on_paper_are_copies_at_any_size);
  g_test_add_func("/objects/marks-that-the-canvas-hides-come-along",
                  test_marks_that_the_canvas_hides_come_along);
  g_test_add_func("/objects/a-puppet-may-leave-the-canvas", test_a_puppet_may_leave_the_canvas);
  return g_test_run();
}
