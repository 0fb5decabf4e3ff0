/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/paint.h"

static IbCurve *shot(IbPoint centre, float side, float degrees) {
  return moved(box(-side / 2, -side / 2, side / 2, side / 2), P(0, 0), TURN(degrees), centre);
}

/* A still photo, and an empty key for each shot. */
static IbSnapshot *film_of(IbCurve *const *shots, guint n) {
  IbSnapshot *image = new_image();
  add_picture(image, "photo", photo, AT(200, 200));
  for (guint i = 0; i < n; i++) {
    g_autofree char *layer = g_strdup_printf("%c (key)", 'a' + i);
    g_autofree char *path = g_strdup_printf("%c: Camera", 'a' + i);
    add_layer(image, layer);
    if (shots[i])
      add_path(image, path, shots[i]);
  }
  return image;
}
#define FILM(...) film_of((IbCurve *[]){__VA_ARGS__}, G_N_ELEMENTS(((IbCurve *[]){__VA_ARGS__})))

static void assert_looks_at(const IbAnimation *animation, double position, IbPoint centre,
                            float side, float degrees) {
  g_autoptr(IbDrawList) list = list_at(animation, position);
  IbAffine wanted =
      ib_affine_through(placed(side / 400, side / 400, degrees, centre), MIDDLE, centre);
  g_assert_cmpfloat(
      ib_affine_distance(ib_affine_invert(list->view), wanted, (IbRect){0, 0, 400, 400}), <, 0.1f);
}

static void test_it_zooms_by_a_constant_factor(void) {
  g_autoptr(IbSnapshot) image = FILM(shot(MIDDLE, 400, 0), shot(P(50, 50), 100, 0));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  assert_looks_at(animation, 0.5, P(100, 100), 200, 0);
  g_assert_cmpfloat(picture_error(animation, 0.5, photo, placed(2, 2, 0, P(400, 400))), <, 0.005f);
  g_autoptr(IbPixels) frame = render(animation, 0.9);
  g_assert_true(ib_pixels_cover(frame, image->canvas));
}

static void test_a_turned_copy_turns_all_the_way(void) {
  g_autoptr(IbSnapshot) image = FILM(shot(MIDDLE, 200, 0), shot(MIDDLE, 200, 140));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_looks_at(animation, 0.5, MIDDLE, 200, 70);
  g_assert_cmpfloat(picture_error(animation, 0.5, photo, placed(2, 2, -70, MIDDLE)), <, 0.005f);
}

static void test_the_first_corner_does_not_matter(void) {
  g_autoptr(IbSnapshot) image =
      FILM(shot(P(100, 100), 200, 90), reversed(shot(P(300, 100), 200, 180)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_looks_at(animation, 0.5, P(200, 100), 200, 0);
}

static void test_another_shape_is_cropped_and_not_stretched(void) {
  g_autoptr(IbSnapshot) image = FILM(box(0, 100, 400, 300), circle(P(300, 300), 50));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_looks_at(animation, 0, MIDDLE, 200, 0);
  assert_looks_at(animation, 1, P(300, 300), 100, 0);
}

static void test_keys_without_one_are_passed_or_show_all(void) {
  g_autoptr(IbSnapshot) image =
      FILM(NULL, shot(P(100, 100), 100, 0), NULL, shot(P(300, 100), 100, 0));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_looks_at(animation, 0, MIDDLE, 400, 0);
  assert_looks_at(animation, 2, P(200, 100), 100, 0);
}

static void test_strokes_stay_sharp_and_stills_stay_in_front(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "Background", image->canvas, white);
  add_key(image, "a", bar(200));
  add_key(image, "b", bar(200));
  add_painted(image, "sign (still)", (IbRect){202, 190, 20, 20}, red);
  add_path(image, "a: camera", shot(MIDDLE, 800, 0));
  add_path(image, "b: camera", shot(MIDDLE, 20, 0));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  g_autoptr(IbPixels) near = render(animation, 1);
  g_assert_cmpfloat(ib_color_distance(color_at(near, 100, 169), white), <, 0.01f);
  g_assert_cmpfloat(ib_color_distance(color_at(near, 100, 170), black), <, 0.01f);
  g_assert_cmpfloat(ib_color_distance(color_at(near, 350, 200), red), <, 0.01f);
  g_autoptr(IbPixels) far = render(animation, 0);
  g_assert_cmpfloat(ib_color_distance(color_at(far, 0, 0), white), <, 0.01f);
}

static void test_it_films_what_moves(void) {
  g_autoptr(IbSnapshot) image = PICTURES(badge, AT(100, 100), AT(300, 300));
  add_path(image, "a: camera", shot(P(100, 100), 200, 0));
  add_path(image, "b: camera", shot(P(300, 300), 200, 0));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int i = 0; i <= 2; i++)
    g_assert_cmpfloat(picture_error(animation, i / 2.0, badge, placed(2, 2, 0, MIDDLE)), <,
                      2 * RESAMPLED);
}

static IbColor stripes(IbPoint point) {
  return ib_norm(point) > 100 ? (IbColor){0} : (int)floorf(point.x) % 2 ? white : black;
}

static void test_fine_detail_does_not_alias_from_afar(void) {
  g_autoptr(IbSnapshot) image = PICTURES(stripes, AT(200, 200), AT(200, 200));
  add_path(image, "a: camera", shot(MIDDLE, 900, 0));
  add_path(image, "b: camera", shot(MIDDLE, 2000, 20));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int i = 0; i <= 4; i++) {
    g_autoptr(IbPixels) frame = render(animation, i / 4.0);
    for (int x = 190; x < 210; x++)
      assert_near(color_at(frame, x, 200).g, 0.5f, 0.03f);
  }
}

static void test_cameras_alone_animate_a_photo(void) {
  static const char *names[][2] = {{"Camera", "camera copy (2s)"},
                                   {"photo: camera", "photo: camera copy"},
                                   {"photo: camera 1", "photo: camera 2"}};
  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_picture(image, "photo", photo, AT(200, 200));
    add_painted(image, "signature", (IbRect){380, 380, 10, 10}, black);
    add_path(image, names[i][0], shot(MIDDLE, 400, 0));
    add_path(image, names[i][1], shot(P(50, 50), 100, 0));
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_assert_cmpuint(animation->warnings->len, ==, 0);
    g_assert_cmpfloat(picture_error(animation, 0.5, photo, placed(2, 2, 0, P(400, 400))), <,
                      0.005f);
  }
}

static void test_cameras_alone_animate_one_drawing(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "drawing", bar(200));
  add_path(image, "camera", shot(MIDDLE, 400, 0));
  add_path(image, "camera copy", shot(MIDDLE, 100, 0));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 1);
  assert_near(total_alpha(frame), 400 * 12, 1);
}

static void test_unowned_cameras_span_the_keys(void) {
  g_autoptr(IbSnapshot) image = PICTURES(ball, AT(100, 100), AT(200, 100), AT(300, 100));
  add_path(image, "camera", shot(P(100, 100), 200, 0));
  g_autoptr(IbAnimation) fixed = animate(image, NULL);
  assert_looks_at(fixed, 1.7, P(100, 100), 200, 0);
  add_path(image, "camera copy", shot(P(300, 100), 200, 0));
  g_autoptr(IbAnimation) moving = animate(image, NULL);
  assert_looks_at(moving, 1, P(200, 100), 200, 0);
}

static void test_no_seam_opens_between_still_layers(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "left (still)", (IbRect){0, 0, 200, 400}, red);
  add_painted(image, "right (still)", (IbRect){200, 0, 200, 400}, blue);
  add_path(image, "camera start", shot(MIDDLE, 400, 0));
  add_path(image, "camera end", shot(P(170, 190), 133, 10));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.7);
  g_assert_true(ib_pixels_cover(frame, image->canvas));
}

static void test_extra_turns_spin_a_photo(void) {
  g_autoptr(IbSnapshot) image = FILM(shot(MIDDLE, 200, 0), shot(MIDDLE, 200, 0));
  IbSettings settings = ib_settings_default();
  settings.turns = 1;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  assert_looks_at(animation, 0.25, MIDDLE, 200, -90);
}

static void test_looking_past_the_photo_warns(void) {
  g_autoptr(IbSnapshot) image = FILM(shot(MIDDLE, 400, 0), shot(MIDDLE, 400, 20));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(has_warning(animation, "past the edge of the picture between “a (key)” and"));
}

static void test_a_line_is_no_camera(void) {
  g_autoptr(IbSnapshot) image = FILM(shot(MIDDLE, 400, 0), bar(100));
  IbSettings settings = ib_settings_default();
  g_autoptr(IbAnimation) animation = ib_animation_new(image, &settings);
  g_assert_error(animation->error, IB_ERROR, IB_ERROR_INPUT);
  g_assert_nonnull(strstr(animation->error->message, "“b: Camera”"));
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/camera/it-zooms-by-a-constant-factor", test_it_zooms_by_a_constant_factor);
  g_test_add_func("/camera/a-turned-copy-turns-all-the-way", test_a_turned_copy_turns_all_the_way);
  g_test_add_func("/camera/the-first-corner-does-not-matter",
                  test_the_first_corner_does_not_matter);
  g_test_add_func("/camera/another-shape-is-cropped-and-not-stretched",
                  test_another_shape_is_cropped_and_not_stretched);
  g_test_add_func("/camera/keys-without-one-are-passed-or-show-all",
                  test_keys_without_one_are_passed_or_show_all);
  g_test_add_func("/camera/strokes-stay-sharp-and-stills-stay-in-front",
                  test_strokes_stay_sharp_and_stills_stay_in_front);
  g_test_add_func("/camera/it-films-what-moves", test_it_films_what_moves);
  g_test_add_func("/camera/fine-detail-does-not-alias-from-afar",
                  test_fine_detail_does_not_alias_from_afar);
  g_test_add_func("/camera/looking-past-the-photo-warns", test_looking_past_the_photo_warns);
  g_test_add_func("/camera/a-line-is-no-camera", test_a_line_is_no_camera);
  g_test_add_func("/camera/cameras-alone-animate-a-photo", test_cameras_alone_animate_a_photo);
  g_test_add_func("/camera/cameras-alone-animate-one-drawing",
                  test_cameras_alone_animate_one_drawing);
  g_test_add_func("/camera/unowned-cameras-span-the-keys", test_unowned_cameras_span_the_keys);
  g_test_add_func("/camera/no-seam-opens-between-still-layers",
                  test_no_seam_opens_between_still_layers);
  g_test_add_func("/camera/extra-turns-spin-a-photo", test_extra_turns_spin_a_photo);
  return g_test_run();
}
