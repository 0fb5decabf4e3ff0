/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/art.h"

#define BESIDE 2e-4

static void assert_no_pop(const IbAnimation *animation) {
  g_assert_cmpfloat(pixel_change(animation, 0, BESIDE), <, 0.25);
  g_assert_cmpfloat(pixel_change(animation, 1, 1 - BESIDE), <, 0.25);
}

static IbPoint head_at(const IbAnimation *animation, double position, guint rank) {
  g_autoptr(IbLine) line = line_at(animation, position, rank);
  return line->points[0];
}

static void test_twig_grows_from_its_branch(void) {
  g_autoptr(IbAnimation) animation =
      ANIMATE(NULL, ART(bar(200)), ART(OPEN(P(150, 180), P(150, 260)), bar(260)));
  g_assert_cmpfloat(off_art(animation, 0.5, ART(bar(230), OPEN(P(150, 190), P(150, 230)))), <, 0.1);
  assert_no_pop(animation);
}

static void test_leaver_is_carried_along(void) {
  Art *next = art_moved(face(14), MIDDLE, TURN(90), P(0, 0));
  g_ptr_array_remove_index(next, 5);
  g_autoptr(IbAnimation) animation = ANIMATE(NULL, face(14), next);
  IbPoint arm = ib_sub(head_at(animation, 0, 5), MIDDLE);
  assert_at(head_at(animation, 0.5, 5), ib_add(MIDDLE, ib_mul(arm, TURN(45))), 2);
  assert_near(length_at(animation, 0.5, 5), length_at(animation, 0, 5) / 2, 0.1);
  assert_no_pop(animation);
}

static void test_newcomer_goes_with_its_figure_past_scenery(void) {
  Art *scenery = art_moved(scribbles(20), MIDDLE, UNTURNED, P(-100, 0));
  Art *a = art_join(art_moved(face(14), MIDDLE, UNTURNED, P(-100, 0)), art_copy(scenery));
  Art *b = art_join(art_moved(face(14), MIDDLE, UNTURNED, P(100, 0)), scenery);
  g_ptr_array_remove_index(b, 5);
  g_autoptr(IbAnimation) animation = ANIMATE(NULL, a, b);
  assert_at(head_at(animation, 0.5, 5), ib_add(head_at(animation, 0, 5), P(100, 0)), 3);
}

static void test_line_splits_and_merges(void) {
  Art *pieces = ART(OPEN(P(300, 220), P(210, 220)), OPEN(P(100, 220), P(190, 220)));
  g_autoptr(IbAnimation) animation = ANIMATE(NULL, ART(bar(200)), pieces, ART(bar(200)));
  for (int gap = 0; gap < 2; gap++) {
    Art *wanted = ART(OPEN(P(100, 210), P(195, 210)), OPEN(P(205, 210), P(300, 210)));
    g_assert_cmpfloat(off_art(animation, gap + 0.5, wanted), <, 0.1);
  }
  assert_no_pop(animation);
}

static void test_box_redrawn_side_by_side(void) {
  Art *sides = ART(OPEN(P(120, 100), P(320, 100)), OPEN(P(120, 220), P(320, 220)),
                   OPEN(P(120, 100), P(120, 220)), OPEN(P(320, 220), P(320, 100)));
  g_autoptr(IbAnimation) animation = ANIMATE(NULL, ART(box(100, 100, 300, 220)), sides);
  g_assert_cmpuint(strokes_at(animation, 0.5), ==, 4);
  g_assert_cmpfloat(off_art(animation, 0.5, ART(box(110, 100, 310, 220))), <, 1);
  assert_no_pop(animation);
}

static void test_dots_move_and_grow(void) {
  g_autoptr(IbAnimation) dots = ANIMATE(NULL, ART(OPEN(P(100, 100)), OPEN(P(200, 100))),
                                        ART(OPEN(P(220, 140)), OPEN(P(120, 140))));
  assert_at(centre_at(dots, 0.5, 0), P(110, 120), 0.01);
  g_autoptr(IbAnimation) growing = ANIMATE(NULL, ART(OPEN(MIDDLE)), ART(circle(MIDDLE, 80)));
  g_assert_cmpfloat(off_art(growing, 0.5, ART(circle(MIDDLE, 40))), <, 0.5);
  assert_no_pop(growing);
}

static void test_open_line_closes(void) {
  IbSettings settings = *filled();
  settings.stroke_width = 3;
  Art *open =
      ART(OPEN(P(300, 160), P(300, 100), P(100, 100), P(100, 300), P(300, 300), P(300, 240)));
  g_autoptr(IbAnimation) animation = ANIMATE(&settings, open, ART(box(100, 100, 300, 300)));
  Art *wanted =
      ART(OPEN(P(300, 180), P(300, 100), P(100, 100), P(100, 300), P(300, 300), P(300, 220)));
  g_assert_cmpfloat(off_art(animation, 0.5, wanted), <, 1);
  assert_no_pop(animation);
}

static void test_eye_blinks(void) {
  Art *shut = face(14);
  g_ptr_array_remove_index(shut, 1);
  g_ptr_array_add(shut, arc(P(162, 179), P(182, 179), 2));
  g_autoptr(IbAnimation) animation = ANIMATE(NULL, face(14), shut);
  g_assert_cmpint(partner_of(animation, 1), ==, 5);
  assert_no_pop(animation);
}

static void test_outline_flattens_onto_a_line(void) {
  IbSettings settings = *filled();
  settings.stroke_width = 1;
  g_autoptr(IbAnimation) animation = ANIMATE(&settings, ART(ellipse(MIDDLE, 100, 60, 4)),
                                             ART(bar(200)), ART(box(100, 160, 300, 240)));
  g_assert_cmpfloat(off_art(animation, 0.5, ART(ellipse(MIDDLE, 100, 30, 4))), <, 8);
  g_autoptr(IbPixels) frame = render(animation, 1.5);
  assert_near(color_at(frame, 200, 190).a, 1, 0.01);
  assert_near(color_at(frame, 200, 210).a, 1, 0.01);
  assert_near(color_at(frame, 200, 230).a, 0, 0.01);
  g_assert_cmpfloat(pixel_change(animation, 0, BESIDE), <, 0.25);
}

static void test_empty_key_draws_on_and_off(void) {
  g_autoptr(IbAnimation) animation = ANIMATE(NULL, NO_ART, ART(bar(200)), NO_ART);
  g_assert_cmpuint(strokes_at(animation, 0) + strokes_at(animation, 2), ==, 0);
  for (int gap = 0; gap < 2; gap++)
    g_assert_cmpfloat(off_art(animation, gap + 0.5, ART(OPEN(P(100, 200), P(200, 200)))), <, 0.01);
  assert_no_pop(animation);
}

/* Four keys of a bar, with a hat on those in `keys`, further right each time. */
static IbSnapshot *hat_on(const char *keys) {
  IbSnapshot *image = IMAGE(ART(bar(300)), ART(bar(310)), ART(bar(320)), ART(bar(330)));
  for (; *keys; keys++) {
    g_autofree char *name = g_strdup_printf("%c: hat", *keys);
    add_path(image, name, circle(P(100 + 60 * (*keys - 'a'), 100), 20));
  }
  return image;
}

static void assert_hat(const IbAnimation *animation, double position, float x) {
  g_autoptr(IbDrawing) drawing = drawing_at(animation, position);
  g_assert_cmpuint(drawing->strokes->len, ==, 2);
  g_assert_cmpfloat(off_by(drawing, circle(P(x, 100), 20)), <, 0.1);
}

static void test_part_passes_through_keys(void) {
  g_autoptr(IbSnapshot) image = hat_on("ad");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int step = 0; step <= 6; step++)
    assert_hat(animation, step / 2.0, 100 + 30 * step);
}

static void test_part_shows_between_its_keys(void) {
  g_autoptr(IbSnapshot) image = hat_on("bc");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpuint(strokes_at(animation, 0.99), ==, 1);
  assert_hat(animation, 1, 160);
  assert_hat(animation, 2, 220);
  g_assert_cmpuint(strokes_at(animation, 2.01), ==, 1);
}

static void test_held_part_stays(void) {
  g_autoptr(IbSnapshot) image = hat_on("ab");
  set_document(image, "'held': [{'path': 'b: hat'}]");
  g_autoptr(IbAnimation) once = animate(image, NULL);
  assert_hat(once, 1.5, 160);
  assert_hat(once, 3, 160);

  IbSettings settings = ib_settings_default();
  settings.loop = IB_LOOP_CYCLE;
  g_autoptr(IbAnimation) cycle = animate(image, &settings);
  assert_hat(cycle, 2.5, 130);
  assert_hat(cycle, 4, 100);
}

static void test_part_of_one_key_warns(void) {
  g_autoptr(IbSnapshot) image = hat_on("d");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(has_warning(animation, "“d: hat” shows on one frame only"));
  g_assert_cmpuint(strokes_at(animation, 2.9), ==, 1);
  assert_hat(animation, 3, 280);
}

static void test_hold_shows_the_key_throughout(void) {
  g_autoptr(IbSnapshot) image = hat_on("ab");
  IbSettings settings = ib_settings_default();
  settings.easing = IB_EASING_HOLD;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  assert_hat(animation, 0.9, 100);
  assert_hat(animation, 1.9, 160);
  g_assert_cmpuint(strokes_at(animation, 2), ==, 1);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/unequal/twig-grows-from-its-branch", test_twig_grows_from_its_branch);
  g_test_add_func("/unequal/leaver-is-carried-along", test_leaver_is_carried_along);
  g_test_add_func("/unequal/newcomer-goes-with-its-figure-past-scenery",
                  test_newcomer_goes_with_its_figure_past_scenery);
  g_test_add_func("/unequal/line-splits-and-merges", test_line_splits_and_merges);
  g_test_add_func("/unequal/box-redrawn-side-by-side", test_box_redrawn_side_by_side);
  g_test_add_func("/unequal/dots-move-and-grow", test_dots_move_and_grow);
  g_test_add_func("/unequal/open-line-closes", test_open_line_closes);
  g_test_add_func("/unequal/eye-blinks", test_eye_blinks);
  g_test_add_func("/unequal/outline-flattens-onto-a-line", test_outline_flattens_onto_a_line);
  g_test_add_func("/unequal/empty-key-draws-on-and-off", test_empty_key_draws_on_and_off);
  g_test_add_func("/unequal/part-passes-through-keys", test_part_passes_through_keys);
  g_test_add_func("/unequal/part-shows-between-its-keys", test_part_shows_between_its_keys);
  g_test_add_func("/unequal/held-part-stays", test_held_part_stays);
  g_test_add_func("/unequal/part-of-one-key-warns", test_part_of_one_key_warns);
  g_test_add_func("/unequal/hold-shows-the-key-throughout", test_hold_shows_the_key_throughout);
  return g_test_run();
}
