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
      assert_near(frame->time, due, 1e-6);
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

static void test_each_clock_rounds_in_its_own_way(void) {
  static const struct {
    const IbClock *clock;
    const char *names;
    int inbetweens;
    double rate;
    IbLoop loop;
    const char *frames;
  } cases[] = {
      {&ib_clock_layers, "a (3f),b", -1, 60, IB_LOOP_ONCE, "0:20 0.333:10 0.667:20 1:20"},
      {&ib_clock_editor, "a (3f),b", -1, 60, IB_LOOP_ONCE, "0:17 0.333:16 0.667:17 1:17"},
      {&ib_clock_milliseconds, "a,b", 1, 200, IB_LOOP_ONCE, "0:5 0.5:5 1:5"},
      {&ib_clock_webp, "a (44ms),b", -1, 100, IB_LOOP_ONCE, "0:11 0.25:11 0.5:11 0.75:11 1:11"},
      {&ib_clock_webp, "a (40ms),b", 9, 25, IB_LOOP_ONCE, "0:13 0.333:14 0.667:13 1:40"},
      {&ib_clock_gif, "a,b", 5, 60, IB_LOOP_ONCE, "0:20 0.2:20 0.4:20 0.6:20 0.8:20 1:20"},
      /* A brief key, and a brief hold, take time from the gap beside them. */
      {&ib_clock_gif, "a (100ms),b (10ms),c (100ms),d", 0, 25, IB_LOOP_ONCE,
       "0:100 1:20 2:90 3:40"},
      {&ib_clock_gif, "a (100ms),b (10ms)", 0, 25, IB_LOOP_ONCE, "0:90 1:20"},
      {&ib_clock_gif, "a (100ms),b (10ms)", 0, 25, IB_LOOP_CYCLE, "0:90 1:20"},
      /* Keys that are too quick are resampled, and none is simply skipped. */
      {&ib_clock_gif, "a,b,c,d,e,f", 0, 60, IB_LOOP_CYCLE, "0:20 1.2:20 2.4:20 3.6:20 4.8:20"},
      {&ib_clock_gif, "a,b,c,d,e", 0, 60, IB_LOOP_CYCLE, "0:20 1.25:20 2.5:20 3.75:20"},
      {&ib_clock_gif, "a,b", 0, 100, IB_LOOP_CYCLE, "0:20 1:20"},
      {&ib_clock_gif, "a (60ms),b", -1, 100, IB_LOOP_PING_PONG,
       "0:20 0.333:20 0.667:20 1:20 0.667:20 0.333:20"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = keys_called(cases[i].names);
    IbSettings settings = paced(cases[i].inbetweens, cases[i].rate, cases[i].loop);
    settings.clock = cases[i].clock;
    assert_frames(image, settings, cases[i].frames);
  }
}

/* A second at 60 frames a second, of which `count` are retouched, from the frame `first` on. */
static IbAnimation *retouched_gif(guint first, guint count) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "a", bar(100));
  for (guint i = first; i < first + count; i++) {
    g_autofree char *name = g_strdup_printf("Frame %03u (20ms)(replace)", i + 1);
    IbLayer *layer = add_painted(image, name, (IbRect){0, 0, 9, 9}, red);
    layer->item.origin = IB_ORIGIN_RETOUCHED;
    layer->made_at = i / 60.0;
  }
  add_key(image, "b", bar(300));
  IbSettings settings = paced(-1, 60, IB_LOOP_ONCE);
  settings.clock = &ib_clock_gif;
  return animate(image, &settings);
}

static void test_retouched_frames_keep_their_time_at_a_lower_rate(void) {
  for (guint first = 1; first < 60; first++) {
    g_autoptr(IbAnimation) animation = retouched_gif(first, 1);
    const IbTiming *timing = ib_plan_timing(animation->plan);
    g_assert_cmpuint(animation->warnings->len, ==, 0);
    g_assert_cmpuint(timing->frames->len, ==, 51);
    g_assert_cmpint(timing->duration, ==, 1020);
    assert_near(lead_of(animation)->times[1], first * 1000 / 60.0, 10.001);
  }
  g_autoptr(IbAnimation) crowded = retouched_gif(10, 30);
  const IbTiming *timing = ib_plan_timing(crowded->plan);
  assert_near(lead_of(crowded)->times[30], 39 * 1000 / 60.0, 1e-6);
  g_assert_cmpint(timing->duration, ==, 1020);
}

/* Keys with times that are long, around the length of a frame, in frames, or not given. */
static IbSnapshot *random_keys(void) {
  IbSnapshot *image = new_image();
  int keys = g_test_rand_int_range(2, 16), mix = g_test_rand_int_range(1, 6);
  for (int k = 0; k < keys; k++) {
    int kind = g_test_rand_int_range(0, mix);
    int tenths = g_test_rand_int_range(0, kind == 2 ? 3000 : 450);
    g_autofree char *name = kind == 4 ? g_strdup_printf("k%d", k)
                            : kind == 1
                                ? g_strdup_printf("k%d (%df)", k, g_test_rand_int_range(1, 4))
                                : g_strdup_printf("k%d (%d.%dms)", k, tenths / 10, tenths % 10);
    add_key(image, name, bar(100 + k));
  }
  return image;
}

/* The frames on the way forward, after which a ping-pong turns back. */
static guint count_forward(const IbTiming *timing, IbLoop loop) {
  return loop == IB_LOOP_PING_PONG ? timing->frames->len / 2 + 1 : timing->frames->len;
}

/* Delays suit the clock, each frame shows at about its own moment, and in-betweens lie halfway
 * between their neighbours. Returns how many keys have a frame. */
static guint assert_frames_are_on_time(const IbTiming *timing, const IbSettings *settings,
                                       double tolerance) {
  guint forward = count_forward(timing, settings->loop), keys = 0;
  int now = 0;
  for (guint i = 0; i < timing->frames->len; now += ib_timing_frame(timing, i++)->delay) {
    const IbFrame *frame = ib_timing_frame(timing, i);
    g_assert_cmpint(frame->delay, >=, settings->clock->shortest);
    g_assert_cmpint(frame->delay % settings->clock->unit, ==, 0);
    keys += frame->is_key;
    if (i >= forward) {
      g_assert_cmpfloat(frame->position, ==,
                        ib_timing_frame(timing, 2 * forward - 2 - i)->position);
      continue;
    }
    g_assert_true(i == 0 ? frame->position == 0 : frame->position > frame[-1].position);
    assert_near(now, frame->time, tolerance);
    if (!frame->is_key && i + 1 < forward)
      assert_near(2 * frame->time, frame[-1].time + frame[1].time, 1e-3);
  }
  g_assert_cmpint(now, ==, timing->duration);
  return keys;
}

static gboolean all_keys_have_room(const IbAnimation *animation, int shortest) {
  for (guint k = 0; k < lead_of(animation)->keys->len; k++) {
    double time = k < ib_art_gaps(lead_of(animation))
                      ? lead_of(animation)->times[k + 1] - lead_of(animation)->times[k]
                      : ib_art_key(lead_of(animation), k)->gap.duration;
    if (time >= 0 && time < shortest)
      return FALSE;
  }
  return TRUE;
}

/* An animation is as long as on the finest clock, but for rounding. It is at least two frames, and
 * a last key with no time is held for a frame of this clock. */
static void assert_length_is_kept(IbSnapshot *image, const IbAnimation *animation) {
  IbSettings settings = lead_of(animation)->settings;
  const IbClock *clock = settings.clock;
  settings.clock = &ib_clock_milliseconds;
  g_autoptr(IbAnimation) fine = animate(image, &settings);
  const IbTiming *wanted = ib_plan_timing(fine->plan), *timing = ib_plan_timing(animation->plan);
  guint gaps = ib_art_gaps(lead_of(fine));
  for (guint k = 0; k <= gaps; k++)
    g_assert_cmpfloat(lead_of(animation)->times[k], ==, lead_of(fine)->times[k]);
  if (lead_of(animation)->times[gaps] < 2 * clock->shortest)
    return;

  gboolean is_timed = ib_art_key(lead_of(fine), lead_of(fine)->keys->len - 1)->gap.duration >= 0;
  double length = wanted->duration, tolerance = clock->unit / 2.0 + 0.501;
  if (settings.loop == IB_LOOP_ONCE && !is_timed)
    length += MAX(clock->shortest - 1000 / settings.frame_rate, 0);
  if (settings.loop == IB_LOOP_PING_PONG && is_timed &&
      !all_keys_have_room(animation, clock->shortest))
    tolerance += 2 * clock->shortest;
  assert_near(timing->duration, length, tolerance);
}

static void test_any_animation_fits_any_clock(void) {
  const IbClock *clocks[] = {&ib_clock_gif, &ib_clock_webp, &ib_clock_milliseconds,
                             &ib_clock_layers, &ib_clock_editor};
  for (guint trial = 0; trial < 1500; trial++) {
    g_autoptr(IbSnapshot) image = random_keys();
    IbSettings settings = paced(g_test_rand_bit() ? -1 : g_test_rand_int_range(0, 30),
                                g_test_rand_bit() ? 60 : random_between(5, 250), trial % 3);
    const IbClock *clock = settings.clock = clocks[trial % G_N_ELEMENTS(clocks)];
    g_autoptr(IbAnimation) animation = animate(image, &settings);
    const IbTiming *timing = ib_plan_timing(animation->plan);

    gboolean is_roomy = all_keys_have_room(animation, clock->shortest) || clock->keeps_keys;
    double tolerance = clock->unit / 2.0 + 0.001 + (is_roomy ? 0 : 2 * clock->shortest);
    guint shown = assert_frames_are_on_time(timing, &settings, tolerance);
    gboolean shows_all = shown == lead_of(animation)->keys->len;
    g_assert_true(shows_all || !is_roomy);
    g_assert_cmpint(has_warning(animation, "not all of them"), ==, !shows_all);
    if (settings.loop != IB_LOOP_CYCLE)
      g_assert_cmpfloat(ib_timing_frame(timing, count_forward(timing, settings.loop) - 1)->position,
                        ==, ib_art_gaps(lead_of(animation)));
    if (!clock->keeps_keys)
      assert_length_is_kept(image, animation);
  }
}

static void test_a_doubtful_pace_warns(void) {
  static const struct {
    const char *names;
    int inbetweens;
    double rate;
    const IbClock *clock;
    const char *warning;
  } cases[] = {
      {"a,b", -1, 60, &ib_clock_layers, "under 20 ms"},
      {"a,b", 0, 25, &ib_clock_layers, "No frame lies between"},
      {"a (30ms),b", 9, 25, &ib_clock_layers, "room for 2 of the 9"},
      {"a (60ms),b", 3, 25, &ib_clock_layers, "under 20 ms"},
      {"a,b (10ms)", -1, 25, &ib_clock_layers, "under 20 ms, starting at “b (10ms)”"},
      {"a (-1s),b", -1, 25, &ib_clock_layers, "cannot be read"},
      {"a (500),b", -1, 25, &ib_clock_layers, "cannot be read"},
      {"a (49),a (50)", -1, 25, &ib_clock_layers, NULL},
      {"a,b", -1, 50, &ib_clock_layers, NULL},
      {"a (60ms),b", 3, 25, &ib_clock_gif, "room for 2 of the 3"},
      {"a,b (1f),c (1f),d (1f),e", -1, 120, &ib_clock_gif, "The keys around “c (1f)”"},
      {"a,b (1f),c", -1, 60, &ib_clock_gif, NULL},
      {"a,b", 11, 60, &ib_clock_gif, NULL},
      {"a (60ms),b", 3, 25, &ib_clock_webp, NULL},
      {"a,b", -1, 60, &ib_clock_editor, NULL},
      {"a,b", -1, 1000, &ib_clock_milliseconds, NULL},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = keys_called(cases[i].names);
    IbSettings settings = paced(cases[i].inbetweens, cases[i].rate, IB_LOOP_ONCE);
    settings.clock = cases[i].clock;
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
  g_test_add_func("/timing/each-clock-rounds-in-its-own-way",
                  test_each_clock_rounds_in_its_own_way);
  g_test_add_func("/timing/retouched-frames-keep-their-time-at-a-lower-rate",
                  test_retouched_frames_keep_their_time_at_a_lower_rate);
  g_test_add_func("/timing/any-animation-fits-any-clock", test_any_animation_fits_any_clock);
  g_test_add_func("/timing/a-doubtful-pace-warns", test_a_doubtful_pace_warns);
  g_test_add_func("/timing/the-frame-limit-is-exact", test_the_frame_limit_is_exact);
  g_test_add_func("/timing/no-delay-is-longer-than-a-gif-can-hold",
                  test_no_delay_is_longer_than_a_gif_can_hold);
  g_test_add_func("/timing/every-easing-joins-its-keys", test_every_easing_joins_its_keys);
  g_test_add_func("/timing/each-easing-has-its-character", test_each_easing_has_its_character);
  return g_test_run();
}
