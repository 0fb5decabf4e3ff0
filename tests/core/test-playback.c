/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Each track's own clock: starts, ends, loops, steps and spacing. */

#include "core/plan/in-place.h"
#include "tests/core/staging.h"

/* It goes 100 pixels to the right in 200 ms. */
static IbSnapshot *new_hop(const char *first, const char *second) {
  IbSnapshot *image = new_image();
  add_block(image, first, red, P(50, 50));
  add_block(image, second, red, P(150, 50));
  return image;
}

static void test_tags(void) {
  static const struct {
    const char *name;
    double at;
    gboolean loops, cuts;
  } cases[] = {{"a (at 2s)", 2000, FALSE, FALSE},        {"a [AT 0,5 s; Loop]", 500, TRUE, FALSE},
               {"a (200ms, loop, cut)", -1, TRUE, TRUE}, {"a (at 25f) (cut)", 1000, FALSE, TRUE},
               {"a（at 2s）", 2000, FALSE, FALSE},       {"a (at home)", -1, FALSE, FALSE}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    IbTags tags = ib_tags_parse(cases[i].name);
    assert_near(ib_tag_time_ms(tags.at, 25), cases[i].at, 1e-9);
    g_assert_true(tags.loops == cases[i].loops && tags.cuts == cases[i].cuts);
  }
  g_autofree char *plain = ib_tags_strip_track("a 1 (at 2s, 80ms) (loop)");
  g_assert_cmpstr(plain, ==, "a 1 (80ms)");
}

static void test_a_track_shows_from_its_start_until_its_end(void) {
  g_autoptr(IbSnapshot) image = new_hop("a 1 (200ms)", "a 2");
  add_block(image, "title (at 400ms, 80ms)", blue, P(200, 200));
  g_autoptr(IbAnimation) animation =
      play(image, "{'name': 'a', 'layers': ['a 1', 'a 2'], 'start': 200, 'end': 800}");
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  g_assert_cmpint(ib_plan_timing(animation->plan)->duration, ==, 800);
  assert_on_frame(animation, 4, red, NOWHERE);
  assert_on_frame(animation, 5, red, P(50, 50));
  assert_on_frame(animation, 6, red, P(70, 50));
  assert_on_frame(animation, 19, red, P(150, 50));
  assert_on_frame(animation, 9, blue, NOWHERE);
  assert_on_frame(animation, 10, blue, P(200, 200));
}

static void test_each_kind_of_loop(void) {
  static const struct {
    const char *loop;
    float at_7, at_11;
  } cases[] = {
      {"once", 150, 150}, {"cycle", 130, 130}, {"ping-pong", 110, 70}, {"advance", 190, 270}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    gboolean closes = g_str_equal(cases[i].loop, "cycle");
    g_autoptr(IbSnapshot) image = new_hop("a 1 (200ms)", closes ? "a 2 (400ms)" : "a 2");
    g_autofree char *members = g_strdup_printf(
        "'duration': 1000, 'tracks': [{'name': 'a', 'layers': ['a 1', 'a 2'], 'loop': '%s'}]",
        cases[i].loop);
    set_document(image, members);
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_assert_cmpuint(count_frames(animation), ==, 25);
    assert_on_frame(animation, 7, red, P(cases[i].at_7, 50));
    assert_on_frame(animation, closes ? 19 : 11, red, P(cases[i].at_11, 50));
  }
}

static void test_the_scene_lasts_until_all_have_played(void) {
  static const struct {
    IbLoop loop;
    guint frames;
  } cases[] = {{IB_LOOP_ONCE, 51}, {IB_LOOP_CYCLE, 50}, {IB_LOOP_PING_PONG, 100}};
  g_autoptr(IbSnapshot) image = new_hop("a 1 (200ms)", "a 2");
  set_document(image, "'tracks': [{'name': 'a', 'layers': ['a 1', 'a 2'], 'transforms': [{'time': "
                      "0, 'y': 0}, {'time': 2000, 'y': 100}]}]");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    IbSettings settings = ib_settings_default();
    settings.loop = cases[i].loop;
    g_autoptr(IbAnimation) animation = animate(image, &settings);
    g_assert_cmpuint(count_frames(animation), ==, cases[i].frames);
  }
}

static void test_a_duration_is_kept_in_every_format(void) {
  const IbClock *clocks[] = {&ib_clock_gif, &ib_clock_webp, &ib_clock_milliseconds,
                             &ib_clock_layers};
  g_autoptr(IbSnapshot) image = new_hop("a 1", "a 2");
  set_document(image, "'duration': 1230");
  for (gsize i = 0; i < G_N_ELEMENTS(clocks); i++) {
    IbSettings settings = ib_settings_default();
    settings.clock = clocks[i];
    settings.frame_rate = 60;
    g_autoptr(IbAnimation) animation = animate(image, &settings);
    g_assert_cmpint(ib_plan_timing(animation->plan)->duration, ==, 1230);
  }
}

static void test_a_loop_lends_no_times(void) {
  g_autoptr(IbSnapshot) image = new_hop("a 1 (80ms, loop)", "a 2 (80ms)");
  add_block(image, "b 1", blue, P(50, 200));
  add_block(image, "b 2", blue, P(300, 200));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  assert_on_frame(animation, 10, blue, P(150, 200));
  assert_on_frame(animation, 10, red, P(150, 50));
}

static void test_a_track_keeps_its_easing_and_turns(void) {
  g_autoptr(IbSnapshot) image = new_hop("a 1", "a 2");
  add_painted(image, "b 1", (IbRect){20, 195, 60, 10}, blue);
  add_painted(image, "b 2", (IbRect){270, 195, 60, 10}, blue);
  set_document(image, "'tracks': [{'name': 'a', 'layers': ['a 1', 'a 2'], 'easing': "
                      "'start-slow'}], 'keys': [{'layer': 'a 1', 'turns': 1}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_on_frame(animation, 5, red, P(54, 50));
  g_autoptr(IbPixels) frame = render_frame(animation, 5);
  assert_color(color_at(frame, 127, 200), blue);
}

static void test_steps_hold_keys_and_transforms(void) {
  g_autoptr(IbSnapshot) image = new_hop("a 1 (400ms)", "a 2");
  g_autoptr(IbAnimation) animation =
      play(image, "{'name': 'a', 'layers': ['a 1', 'a 2'], 'step': 3, 'transforms': [{'time': 0, "
                  "'y': 0}, {'time': 400, 'y': 100}]}");
  for (guint i = 3; i < 6; i++)
    assert_on_frame(animation, i, red, P(80, 80));
  assert_on_frame(animation, count_frames(animation) - 1, red, P(150, 150));
}

static void test_curves(void) {
  IbTimingCurve ease_in = {TRUE, 0.42, 0, 1, 1}, steep = {TRUE, 1, 0, 0, 1};
  assert_near(ib_ease_with(IB_EASING_HOLD, &ease_in, 0.5), 0.3153, 1e-4);
  assert_near(ib_ease_with(IB_EASING_HOLD, &steep, 0.5), 0.5, 1e-3);

  g_autoptr(IbSnapshot) image = new_hop("a 1 (400ms)", "a 2");
  set_document(image, "'keys': [{'layer': 'a 1', 'curve': [0.42, 0, 1, 1]}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_on_frame(animation, 5, red, P(81.53f, 50));
}

static void test_a_camera_takes_the_whole_scene(void) {
  g_autoptr(IbSnapshot) image = new_hop("a 1 (80ms, loop)", "a 2 (80ms)");
  add_block(image, "post", blue, P(200, 200));
  add_path(image, "camera 1", CLOSED(P(0, 0), P(400, 0), P(400, 400), P(0, 400)));
  add_path(image, "camera 2", CLOSED(P(100, 0), P(500, 0), P(500, 400), P(100, 400)));
  set_document(image, "'duration': 2000");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_on_frame(animation, 25, blue, P(150, 200));
  assert_on_frame(animation, 45, blue, P(110, 200));
}

static void test_a_retouched_frame_keeps_its_time(void) {
  g_autoptr(IbSnapshot) image = new_hop("a 1 (80ms, loop)", "a 2 (80ms)");
  add_block(image, "title (at 400ms)", blue, P(200, 200));
  IbLayer *mine = add_block(image, "Frame 006 (40ms)(replace)", green, P(300, 300));
  mine->item.origin = IB_ORIGIN_RETOUCHED;
  mine->made_time = 200;
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (guint i = 0; i < count_frames(animation); i++) {
    assert_on_frame(animation, i, green, i == 5 ? P(300, 300) : NOWHERE);
    g_assert_true((find_color(animation, i, red).x < 0) == (i == 5));
  }
  g_autoptr(GArray) inserted = ib_in_place_frames(animation->plan);
  g_assert_cmpuint(inserted->len, ==, count_frames(animation) - 1);

  mine->made_time = 5000;
  g_autoptr(IbAnimation) shorter = animate(image, NULL);
  g_assert_true(has_warning(shorter, "is on no frame"));
}

static void test_a_last_title_stays_to_be_seen(void) {
  static const struct {
    const char *name, *document;
    int duration;
  } cases[] = {{"title (at 1s)", "'duration': 1200", 1200},
               {"title (at 1s)", "'tracks': []", 2000},
               {"title (at 1s, 400ms)", "'tracks': []", 1400}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_hop("a 1 (200ms)", "a 2");
    add_painted(image, cases[i].name, (IbRect){100, 300, 200, 30}, blue);
    set_document(image, cases[i].document);
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_assert_cmpint(ib_plan_timing(animation->plan)->duration, ==, cases[i].duration);
  }
}

static void test_a_start_that_is_unreadable_or_too_late_warns(void) {
  static const char *const cases[][2] = {
      {"t (at 2)", "cannot be read"},   {"t (at two)", "cannot be read"},
      {"t (at -1s)", "cannot be read"}, {"t (at 1s)", "“t” does not start before"},
      {"t (at 900ms)", NULL},           {"t (at home)", NULL}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_hop("a 1 (200ms)", "a 2");
    add_painted(image, cases[i][0], (IbRect){100, 300, 200, 30}, blue);
    set_document(image, "'duration': 1000");
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_assert_cmpuint(animation->warnings->len, ==, cases[i][1] != NULL);
    g_assert_true(!cases[i][1] || has_warning(animation, cases[i][1]));
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/playback/tags", test_tags);
  g_test_add_func("/playback/a-track-shows-from-its-start-until-its-end",
                  test_a_track_shows_from_its_start_until_its_end);
  g_test_add_func("/playback/each-kind-of-loop", test_each_kind_of_loop);
  g_test_add_func("/playback/the-scene-lasts-until-all-have-played",
                  test_the_scene_lasts_until_all_have_played);
  g_test_add_func("/playback/a-duration-is-kept-in-every-format",
                  test_a_duration_is_kept_in_every_format);
  g_test_add_func("/playback/a-loop-lends-no-times", test_a_loop_lends_no_times);
  g_test_add_func("/playback/a-track-keeps-its-easing-and-turns",
                  test_a_track_keeps_its_easing_and_turns);
  g_test_add_func("/playback/steps-hold-keys-and-transforms", test_steps_hold_keys_and_transforms);
  g_test_add_func("/playback/curves", test_curves);
  g_test_add_func("/playback/a-camera-takes-the-whole-scene", test_a_camera_takes_the_whole_scene);
  g_test_add_func("/playback/a-retouched-frame-keeps-its-time",
                  test_a_retouched_frame_keeps_its_time);
  g_test_add_func("/playback/a-last-title-stays-to-be-seen", test_a_last_title_stays_to_be_seen);
  g_test_add_func("/playback/a-start-that-is-unreadable-or-too-late-warns",
                  test_a_start_that_is_unreadable_or_too_late_warns);
  return g_test_run();
}
