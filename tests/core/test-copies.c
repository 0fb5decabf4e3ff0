/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/strain.h"
#include "tests/core/paint.h"

#define assert_shows(animation, position, shader, place)                                           \
  g_assert_cmpfloat(picture_error(animation, position, shader, place), <, RESAMPLED)

/* The map that is found from the first key to the second, which must be one copy. */
static IbAffine map_found(IbSnapshot *image) {
  g_autoptr(IbSnapshot) own = image;
  g_autoptr(IbAnimation) animation = animate(own, NULL);
  g_autoptr(IbDrawing) drawing = drawing_at(animation, 0.999999);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  g_assert_cmpuint(drawing->sprites->len, ==, 1);
  const IbSprite *sprite = &g_array_index(drawing->sprites, IbSprite, 0);
  g_assert_null(sprite->flow);
  const IbSpriteSource *source = &sprite->sources[0];
  g_autoptr(IbDrawing) start = drawing_at(animation, 0.000001);
  return ib_affine_then(
      ib_affine_invert(g_array_index(start->sprites, IbSprite, 0).sources[0].transform),
      source->transform);
}

static void assert_recovered(Shader shader, IbAffine from, IbAffine to, IbRect within) {
  IbAffine found = map_found(PICTURES(shader, from, to));
  g_assert_cmpfloat(ib_affine_distance(ib_affine_then(from, found), to, within), <, 0.6f);
}

static void test_any_transform_is_recovered(void) {
  for (int i = 0; i < 25; i++) {
    IbAffine to =
        placed(random_between(0.5f, 2) * (i % 3 ? 1 : -1), random_between(0.5f, 2),
               random_between(-180, 180), P(random_between(150, 250), random_between(150, 250)));
    assert_recovered(badge, placed(1, 1, random_between(-180, 180), P(100, 90)), to,
                     (IbRect){-35, -25, 70, 50});
  }
}

static void test_a_cropped_photo_is_recovered(void) {
  for (int i = 0; i < 5; i++) {
    float zoom = random_between(1.1f, 2.5f);
    IbAffine near = placed(zoom, zoom, random_between(-180, 180),
                           P(random_between(140, 260), random_between(140, 260)));
    IbAffine ends[] = {AT(200, 200), near};
    assert_recovered(photo, ends[i % 2], ends[1 - i % 2], (IbRect){-60, -60, 120, 120});
  }
}

static void test_it_turns_and_grows_evenly(void) {
  g_autoptr(IbSnapshot) image = PICTURES(badge, AT(70, 200), placed(1.4f, 1.4f, -100, P(320, 200)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_shows(animation, 0.25, badge, placed(1.1f, 1.1f, -25, P(132.5f, 200)));
  assert_shows(animation, 0.5, badge, placed(1.2f, 1.2f, -50, P(195, 200)));
}

static void test_keys_come_out_as_drawn(void) {
  g_autoptr(IbSnapshot) image = PICTURES(badge, AT(70, 200), placed(0.6f, 1.4f, 33, P(320, 200)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int k = 0; k < 2; k++)
    g_assert_cmpfloat(frame_error(animation, k, image->layers->pdata[k]), <, 1e-4f);
}

static void test_a_squashed_ball_stays_on_the_floor(void) {
  g_autoptr(IbSnapshot) image =
      PICTURES(ball, placed(1.6f, 2.4f, 0, P(200, 252)), placed(2.6f, 1.4f, 0, P(200, 272)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_shows(animation, 0.5, ball, placed(2.1f, 1.9f, 0, P(200, 262)));
}

static void test_a_flip_passes_through_flat(void) {
  g_autoptr(IbSnapshot) image = PICTURES(badge, placed(2, 2, 0, MIDDLE), placed(-2, 2, 0, MIDDLE));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_shows(animation, 0.25, badge, placed(1, 2, 0, MIDDLE));
  assert_shows(animation, 0.75, badge, placed(-1, 2, 0, MIDDLE));
  g_autoptr(IbPixels) edge_on = render(animation, 0.5);
  g_assert_cmpfloat(total_alpha(edge_on), >, 50);
}

/* An arc of a circle of radius 60 about (0, -45), 12 pixels thick. */
static IbColor smile(IbPoint point) {
  return point.y > -10 && fabsf(ib_distance(point, P(0, -45)) - 60) < 6 ? black : (IbColor){0};
}

static void test_a_smile_bends_into_a_frown(void) {
  g_autoptr(IbSnapshot) image = PICTURES(smile, placed(1, 1, 0, MIDDLE), placed(1, -1, 0, MIDDLE));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) key = render(animation, 0);
  g_autoptr(IbPixels) middle = render(animation, 0.5);
  assert_near(total_alpha(middle) / total_alpha(key), 1, 0.2);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
}

/* A long pole with a pennant at one end. */
static IbColor flag(IbPoint point) {
  gboolean is_pole = fabsf(point.x) < 3 && fabsf(point.y) < 80;
  return is_pole || (point.x > 0 && point.x + 2 * fabsf(point.y + 60) < 40) ? black : (IbColor){0};
}

static void test_a_thin_flag_flips(void) {
  IbAffine map = map_found(PICTURES(flag, placed(1, 1, 0, MIDDLE), placed(-1, 1, 0, MIDDLE)));
  assert_near(ib_affine_area(map), -1, 0.05);
}

static void test_a_symmetric_thing_takes_the_least_way(void) {
  IbAffine map = map_found(PICTURES(ball, AT(80, 80), placed(2, 2, 130, P(300.3f, 200.6f))));
  g_assert_cmpfloat(ib_affine_effort(map), <, 1e-3f);
}

static void test_it_swings_about_an_end_that_stays(void) {
  g_autoptr(IbSnapshot) image = PICTURES(plank, AT(200, 200), placed(1, 1, 120, MIDDLE));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpfloat(picture_error(animation, 0.5, plank, placed(1, 1, 60, MIDDLE)), <,
                    2 * RESAMPLED);

  IbSettings settings = ib_settings_default();
  settings.motion = IB_MOTION_STRAIGHT;
  g_autoptr(IbAnimation) straight = animate(image, &settings);
  assert_at(balance_at(straight, 0.5), ib_step(MIDDLE, TURN(60), 23), 0.5f);
}

static IbColor pendulum(IbPoint p) {
  return ib_distance(p, P(0, 90)) < 12              ? red
         : fabsf(p.x) < 1.5f && p.y > 0 && p.y < 90 ? black
                                                    : (IbColor){0};
}

static void test_a_pendulum_swings_and_does_not_flip(void) {
  for (int degrees = 31; degrees < 50; degrees += 3) {
    IbAffine map = map_found(
        PICTURES(pendulum, placed(1, 1, degrees, MIDDLE), placed(1, 1, -degrees, MIDDLE)));
    assert_near(ib_strain_of(map).angle, DEGREES(-2 * degrees), 0.01f);
  }
}

static void test_a_bar_that_fills_does_not_turn(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "a", (IbRect){20, 100, 4, 20}, red);
  add_painted(image, "b", (IbRect){20, 100, 200, 20}, red);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbSnapshot) wanted = new_image();
  g_assert_cmpfloat(
      frame_error(animation, 0.5, add_painted(wanted, "c", (IbRect){20, 100, 102, 20}, red)), <,
      RESAMPLED);
}

static void test_a_card_slides_over_a_photo(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_picture(image, "photo", photo, AT(200, 200));
  paint_on(image, add_painted(image, "card", image->canvas, white), badge, AT(200, 200), FALSE);
  paint_on(image, add_painted(image, "card copy", (IbRect){400, 0, 400, 400}, white), badge,
           AT(600, 200), FALSE);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.25);
  g_assert_cmpfloat(ib_color_distance(color_at(frame, 99, 9), photo(P(-100.5f, -190.5f))), <,
                    0.01f);
  g_assert_cmpfloat(ib_color_distance(color_at(frame, 100, 9), white), <, 0.01f);
  g_assert_cmpfloat(ib_color_distance(color_at(frame, 300, 190), red), <, 0.01f);
}

static void test_the_sharper_key_is_drawn(void) {
  g_autoptr(IbSnapshot) image =
      PICTURES(badge, placed(0.3f, 0.3f, 0, MIDDLE), placed(3, 3, 0, MIDDLE));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_shows(animation, 0.4, badge, placed(1.38f, 1.38f, 0, MIDDLE));
}

static void test_it_comes_whole_from_past_the_edge(void) {
  for (int is_cut = FALSE; is_cut <= TRUE; is_cut++) {
    g_autoptr(IbSnapshot) image = new_image();
    float start = is_cut ? -4 : -300;
    paint_on(image, add_layer(image, "a"), badge, AT(start, 200), is_cut);
    paint_on(image, add_layer(image, "b"), badge, AT(340, 200), is_cut);
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    assert_shows(animation, 0.75, badge, AT(ib_mix(start, 340, 0.75f), 200));
  }
}

static void test_a_photo_never_shows_its_edge(void) {
  g_autoptr(IbSnapshot) image = PICTURES(photo, AT(200, 200), AT(120, 260));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  g_assert_true(ib_pixels_cover(frame, image->canvas));
  assert_shows(animation, 0.5, photo, AT(160, 230));
}

static IbColor faint_badge(IbPoint point) {
  return ib_color_scale(badge(point), 0.4f);
}

static IbColor green_badge(IbPoint point) {
  IbColor color = badge(point);
  return (IbColor){color.g, color.r, color.b, color.a};
}

static void test_a_fade_or_a_tint_may_be_baked_in(void) {
  Shader shaders[] = {faint_badge, green_badge};
  IbColor halfway[] = {ib_color_scale(red, 0.7f), {0.5f, 0.5f, 0, 1}};
  for (int i = 0; i < 2; i++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_picture(image, "a", badge, AT(70, 200));
    add_picture(image, "b", shaders[i], placed(1, 1, 60, P(330, 200)));
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_autoptr(IbPixels) frame = render(animation, 0.5);
    g_assert_cmpfloat(ib_color_distance(color_at(frame, 200, 190), halfway[i]), <, 0.02f);
  }
}

static IbColor spotted_photo(IbPoint point) {
  return ib_distance(point, P(30, 30)) < 3 ? white : photo(point);
}

static void test_a_small_change_is_no_copy(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_picture(image, "a (key)", photo, AT(200, 200));
  add_picture(image, "b (key)", spotted_photo, AT(200, 200));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) early = render(animation, 0.01);
  g_autoptr(IbPixels) late = render(animation, 0.99);
  g_assert_cmpfloat(ib_color_distance(color_at(early, 230, 230), photo(P(30.5f, 30.5f))), <, 0.05f);
  g_assert_cmpfloat(ib_color_distance(color_at(late, 230, 230), white), <, 0.05f);
}

static void test_extra_turns_do_not_wobble(void) {
  g_autoptr(IbSnapshot) image = PICTURES(badge, AT(150, 250), AT(150, 250));
  IbSettings settings = ib_settings_default();
  settings.turns = -1;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  for (int i = 1; i < 7; i++) {
    assert_at(balance_at(animation, i / 7.0), balance_at(animation, 0), 0.05f);
    assert_shows(animation, i / 7.0, badge, placed(1, 1, -360.0f * i / 7, P(150, 250)));
  }
}

static void test_it_follows_a_route(void) {
  g_autoptr(IbSnapshot) image = PICTURES(ball, AT(50, 300), AT(350, 300));
  add_path(image, "a: motion", OPEN(P(50, 300), P(200, 100), P(350, 300)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_at(balance_at(animation, 0.25), P(125, 200), 0.1f);
}

static IbPoint speed_at(const IbAnimation *animation, double position) {
  return ib_scale(
      ib_sub(balance_at(animation, position + 0.005), balance_at(animation, position - 0.005)),
      100);
}

static void test_a_spline_passes_smoothly_and_keeps_holds(void) {
  g_autoptr(IbSnapshot) image =
      PICTURES(ball, AT(40, 300), AT(140, 100), AT(360, 300), AT(360, 300));
  IbSettings settings = ib_settings_default();
  settings.spline = TRUE;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  assert_at(speed_at(animation, 0.994), speed_at(animation, 1.006), 15);
  for (int i = 1; i < 20; i++)
    g_assert_cmpfloat(balance_at(animation, i / 10.0).y, >, 99.95f);
  g_assert_cmpfloat(pixel_change(animation, 2, 2.3), ==, 0);
}

static void test_a_cycle_comes_back(void) {
  g_autoptr(IbSnapshot) image = PICTURES(badge, AT(60, 100), AT(340, 100), AT(340, 300));
  IbSettings settings = ib_settings_default();
  settings.loop = IB_LOOP_CYCLE;
  settings.easing = IB_EASING_START_SLOW;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  IbPoint place = ib_lerp(P(340, 300), P(60, 100), ib_ease(IB_EASING_START_SLOW, 0.5));
  assert_shows(animation, 2.5, badge, AT(place.x, place.y));
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/copies/any-transform-is-recovered", test_any_transform_is_recovered);
  g_test_add_func("/copies/a-cropped-photo-is-recovered", test_a_cropped_photo_is_recovered);
  g_test_add_func("/copies/it-turns-and-grows-evenly", test_it_turns_and_grows_evenly);
  g_test_add_func("/copies/keys-come-out-as-drawn", test_keys_come_out_as_drawn);
  g_test_add_func("/copies/a-squashed-ball-stays-on-the-floor",
                  test_a_squashed_ball_stays_on_the_floor);
  g_test_add_func("/copies/a-flip-passes-through-flat", test_a_flip_passes_through_flat);
  g_test_add_func("/copies/a-symmetric-thing-takes-the-least-way",
                  test_a_symmetric_thing_takes_the_least_way);
  g_test_add_func("/copies/it-swings-about-an-end-that-stays",
                  test_it_swings_about_an_end_that_stays);
  g_test_add_func("/copies/the-sharper-key-is-drawn", test_the_sharper_key_is_drawn);
  g_test_add_func("/copies/it-comes-whole-from-past-the-edge",
                  test_it_comes_whole_from_past_the_edge);
  g_test_add_func("/copies/a-photo-never-shows-its-edge", test_a_photo_never_shows_its_edge);
  g_test_add_func("/copies/a-fade-or-a-tint-may-be-baked-in",
                  test_a_fade_or_a_tint_may_be_baked_in);
  g_test_add_func("/copies/a-small-change-is-no-copy", test_a_small_change_is_no_copy);
  g_test_add_func("/copies/extra-turns-do-not-wobble", test_extra_turns_do_not_wobble);
  g_test_add_func("/copies/it-follows-a-route", test_it_follows_a_route);
  g_test_add_func("/copies/a-spline-passes-smoothly-and-keeps-holds",
                  test_a_spline_passes_smoothly_and_keeps_holds);
  g_test_add_func("/copies/a-cycle-comes-back", test_a_cycle_comes_back);
  g_test_add_func("/copies/a-pendulum-swings-and-does-not-flip",
                  test_a_pendulum_swings_and_does_not_flip);
  g_test_add_func("/copies/a-bar-that-fills-does-not-turn", test_a_bar_that_fills_does_not_turn);
  g_test_add_func("/copies/a-card-slides-over-a-photo", test_a_card_slides_over_a_photo);
  g_test_add_func("/copies/smile", test_a_smile_bends_into_a_frown);
  g_test_add_func("/copies/a-thin-flag-flips", test_a_thin_flag_flips);
  return g_test_run();
}
