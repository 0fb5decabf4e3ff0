/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/limits.h"
#include "tests/core/documents.h"

/* A key for each name between the commas. */
static IbSnapshot *keys_called(const char *names) {
  IbSnapshot *image = new_image();
  g_auto(GStrv) list = g_strsplit(names, ",", 0);
  for (guint i = 0; list[i]; i++)
    add_key(image, list[i], bar(100 + 10 * i));
  return image;
}

static IbSettings paced(int inbetweens, double frame_rate, IbLoop loop) {
  IbSettings settings = ib_settings_default();
  settings.inbetweens = inbetweens;
  settings.frame_rate = frame_rate;
  settings.loop = loop;
  return settings;
}

/* Each frame as position:delay. */
static void assert_frames(IbSnapshot *image, IbSettings settings, const char *wanted) {
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  const IbTiming *timing = ib_plan_timing(animation->plan);
  g_autoptr(GString) frames = g_string_new(NULL);
  for (guint i = 0; i < timing->frames->len; i++)
    g_string_append_printf(frames, "%s%.3g:%d", i > 0 ? " " : "",
                           ib_timing_frame(timing, i)->position, ib_timing_frame(timing, i)->delay);
  g_assert_cmpstr(frames->str, ==, wanted);
}

static void test_gaps_holds_and_loops(void) {
  static const struct {
    const char *names;
    int inbetweens;
    double rate;
    IbLoop loop;
    const char *frames;
  } cases[] = {
      {"a,b", 1, 25, IB_LOOP_ONCE, "0:40 0.5:40 1:40"},
      {"a,b", -1, 2, IB_LOOP_ONCE, "0:500 0.5:500 1:500"},
      {"a (300ms),b (2s)", 2, 25, IB_LOOP_ONCE, "0:100 0.333:100 0.667:100 1:2000"},
      {"a (100ms),b", -1, 30, IB_LOOP_ONCE, "0:30 0.333:40 0.667:30 1:30"},
      {"a (2f),b (5ms),c", -1, 10, IB_LOOP_ONCE, "0:100 0.5:100 1:10 2:100"},
      {"a (20ms),b", 9, 25, IB_LOOP_ONCE, "0:10 0.5:10 1:40"},
      {"a,b", 1, 25, IB_LOOP_CYCLE, "0:40 0.5:40 1:40 1.5:40"},
      {"a,b (200ms)", 1, 25, IB_LOOP_CYCLE, "0:40 0.5:40 1:100 1.5:100"},
      {"a,b", 1, 25, IB_LOOP_PING_PONG, "0:40 0.5:40 1:40 0.5:40"},
      {"a (200ms),b (60ms),c (1s)", 1, 25, IB_LOOP_PING_PONG,
       "0:100 0.5:100 1:30 1.5:30 2:1000 1.5:30 1:100 0.5:100"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = keys_called(cases[i].names);
    assert_frames(image, paced(cases[i].inbetweens, cases[i].rate, cases[i].loop), cases[i].frames);
  }
}

static void test_the_document_sets_a_wait_and_a_count(void) {
  g_autoptr(IbSnapshot) image = keys_called("a,b,c");
  set_document(image, "'wait': 500, 'keys': [{'layer': 'b', 'inbetweens': 0}]");
  assert_frames(image, paced(1, 25, IB_LOOP_ONCE), "0:540 0.5:40 1:40 2:40");
}

static void assert_delays_add_up(const IbTiming *timing, const double *gaps, guint keys) {
  int clock = 0;
  double due = 0;
  guint key = 0;
  for (guint i = 0; i < timing->frames->len; i++) {
    const IbFrame *frame = ib_timing_frame(timing, i);
    g_assert_true(frame->delay >= 10 && frame->delay % 10 == 0);
    if (frame->is_key) {
      g_assert_cmpfloat(frame->position, ==, key);
      assert_near(clock, due, 5.001);
      assert_near(timing->key_times[key], due, 1e-6);
      due += gaps[key++];
    }
    clock += frame->delay;
  }
  g_assert_cmpuint(key, ==, keys);
  g_assert_cmpint(clock, ==, timing->duration);
  assert_near(clock, due, 5.001);
}

static void test_rounding_never_adds_up(void) {
  for (int trial = 0; trial < 200; trial++) {
    g_autoptr(IbSnapshot) image = new_image();
    double gaps[8] = {0};
    guint keys = g_test_rand_int_range(2, G_N_ELEMENTS(gaps) + 1);
    for (guint k = 0; k < keys; k++) {
      int tenths = g_test_rand_int_range(100, 9000);
      g_autofree char *name = g_strdup_printf("k%u (%d.%dms)", k, tenths / 10, tenths % 10);
      gaps[k] = tenths / 10.0;
      add_key(image, name, bar(100 + k));
    }
    IbSettings settings = paced(g_test_rand_bit() ? -1 : g_test_rand_int_range(0, 60),
                                random_between(1, 200), trial % 2 ? IB_LOOP_ONCE : IB_LOOP_CYCLE);
    g_autoptr(IbAnimation) animation = animate(image, &settings);
    assert_delays_add_up(ib_plan_timing(animation->plan), gaps, keys);
  }
}

static void test_a_doubtful_pace_warns(void) {
  static const struct {
    const char *names;
    int inbetweens;
    double rate;
    const char *warning;
  } cases[] = {
      {"a,b", -1, 60, "over 50 frames"},
      {"a,b", 0, 25, "No frame lies between"},
      {"a (30ms),b", 9, 25, "room for 2 of the 9"},
      {"a (60ms),b", 3, 25, "under 20 ms"},
      {"a (-1s),b", -1, 25, "cannot be read"},
      {"a,b", -1, 50, NULL},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = keys_called(cases[i].names);
    IbSettings settings = paced(cases[i].inbetweens, cases[i].rate, IB_LOOP_ONCE);
    g_autoptr(IbAnimation) animation = animate(image, &settings);
    g_assert_true(cases[i].warning ? has_warning(animation, cases[i].warning)
                                   : animation->warnings->len == 0);
  }
}

static void test_the_frame_limit_is_exact(void) {
  g_autoptr(IbSnapshot) image = keys_called("a,b,c,d,e,f,g,h,i,j");
  IbSettings settings = paced(999, 25, IB_LOOP_CYCLE);
  g_autoptr(IbAnimation) full = animate(image, &settings);
  g_assert_cmpuint(ib_plan_timing(full->plan)->frames->len, ==, IB_MAX_FRAMES);

  add_key(image, "k", bar(300));
  settings.loop = IB_LOOP_ONCE;
  g_autoptr(IbAnimation) over = ib_animation_new(image, &settings);
  g_assert_error(over->error, IB_ERROR, IB_ERROR_LIMIT);
}

static void test_no_delay_is_longer_than_a_gif_can_hold(void) {
  g_autoptr(IbSnapshot) image = keys_called("a (400s),b");
  set_document(image, "'wait': 400000");
  IbSettings settings = paced(0, 25, IB_LOOP_ONCE);
  g_autoptr(IbAnimation) animation = ib_animation_new(image, &settings);
  g_assert_error(animation->error, IB_ERROR, IB_ERROR_LIMIT);
}

static void test_every_easing_joins_its_keys(void) {
  for (int easing = 0; ib_easing_choices[easing].name; easing++) {
    g_assert_true(ib_ease(easing, 0) == 0 && ib_ease(easing, 1) == 1);
    gboolean turns_back = easing == IB_EASING_OVERSHOOT || easing == IB_EASING_BOUNCE;
    for (int i = 1; i <= 1000 && easing != IB_EASING_HOLD; i++) {
      double now = ib_ease(easing, i / 1000.0), step = now - ib_ease(easing, (i - 1) / 1000.0);
      g_assert_true(fabs(step) < 0.01 && (turns_back || step > 0));
      g_assert_true(now >= 0 && now <= (easing == IB_EASING_OVERSHOOT ? 1.15 : 1));
    }
  }
}

static double speed(IbEasing easing, double t) {
  return (ib_ease(easing, t + 0.001) - ib_ease(easing, t)) / 0.001;
}

static void test_each_easing_has_its_character(void) {
  assert_near(ib_ease(IB_EASING_LINEAR, 0.3), 0.3, 1e-12);
  g_assert_true(speed(IB_EASING_START_SLOW, 0) < 0.01 && speed(IB_EASING_START_SLOW, 0.999) > 1);
  g_assert_true(speed(IB_EASING_END_SLOW, 0) > 1 && speed(IB_EASING_END_SLOW, 0.999) < 0.01);
  g_assert_true(speed(IB_EASING_BOTH_SLOW, 0) < 0.01 && speed(IB_EASING_BOTH_SLOW, 0.999) < 0.01);
  assert_near(ib_ease(IB_EASING_BOTH_SLOW, 0.5), 0.5, 1e-12);
  g_assert_cmpfloat(ib_ease(IB_EASING_OVERSHOOT, 0.6), >, 1.05);
  g_assert_cmpfloat(ib_ease(IB_EASING_HOLD, 0.999), ==, 0);

  int landings = 0;
  for (int i = 1; i < 998; i++)
    landings +=
        speed(IB_EASING_BOUNCE, i / 1000.0) > 0 && speed(IB_EASING_BOUNCE, (i + 1) / 1000.0) < 0;
  g_assert_cmpint(landings, ==, 3);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/timing/gaps-holds-and-loops", test_gaps_holds_and_loops);
  g_test_add_func("/timing/the-document-sets-a-wait-and-a-count",
                  test_the_document_sets_a_wait_and_a_count);
  g_test_add_func("/timing/rounding-never-adds-up", test_rounding_never_adds_up);
  g_test_add_func("/timing/a-doubtful-pace-warns", test_a_doubtful_pace_warns);
  g_test_add_func("/timing/the-frame-limit-is-exact", test_the_frame_limit_is_exact);
  g_test_add_func("/timing/no-delay-is-longer-than-a-gif-can-hold",
                  test_no_delay_is_longer_than_a_gif_can_hold);
  g_test_add_func("/timing/every-easing-joins-its-keys", test_every_easing_joins_its_keys);
  g_test_add_func("/timing/each-easing-has-its-character", test_each_easing_has_its_character);
  return g_test_run();
}
