/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/model/timing.h"
#include "tests/core/classifications.h"

/* Names between commas. Each layer is a block, whose colour and shape go by its first letter. */
static IbSnapshot *blocks(const char *names) {
  IbSnapshot *image = new_image();
  g_auto(GStrv) list = g_strsplit(names, ",", 0);
  for (int i = 0; list[i]; i++) {
    int kind = *list[i] - 'a';
    add_painted(image, list[i], (IbRect){40 * i, 100 * kind, 10 + 40 * kind, 10},
                (IbColor[]){red, blue, green}[kind]);
  }
  return image;
}

/* For each layer, its track as a letter and its key's number; or "-". */
static void assert_tracks(IbSnapshot *image, IbKeyChoice keys, const char *wanted) {
  g_autoptr(IbClassification) classes = classes_of(image, keys);
  g_autoptr(GString) got = g_string_new(NULL);
  for (guint i = 0; i < classes->layers->len; i++) {
    const IbClassifiedLayer *layer = ib_classified_layer(classes, i);
    if (layer->track < 0)
      g_string_append(got, "- ");
    else
      g_string_append_printf(got, "%c%u ", 'A' + layer->track,
                             ib_classified_key_index(classes, layer));
  }
  g_assert_cmpstr(g_strchomp(got->str), ==, wanted);
}

static void test_series_play_together(void) {
  static const char *const cases[][2] = {
      {"a,a copy,b,b copy", "A0 A1 B0 B1"},
      {"a,b,a copy,b copy", "A0 B0 A1 B1"},
      {"a 1,a 2,c,b 1,b 2,b 3", "A0 A1 - B0 B1 B2"},
      {"a 1,a 2,at last,b 1,b 2", "A0 A1 A2 B0 B1"},
      {"a 1,a 2,b 1 (then),b 2", "A0 A1 A2 A3"},
      {"c (1s),a 1,a 2,b (1s)", "A0 A1 A2 A3"},
      {"a 1,a 2,b (1s),c (1s)", "A0 A1 B0 B1"},
      {"a 1,a 2,b (at 1s),c", "A0 A1 B0 -"},
      {"a 1 (at 1s),a 2 (at 2s),b", "A0 B0 -"},
      {"a 1,a 2,a 3 (at 2s),a 4", "A0 A1 B0 B1"},
      {"a (at 1s),a (at 1s) copy,b", "A0 A1 -"},
      {"a (loop),a (loop) copy,b (cut),b copy", "A0 A1 B0 B1"},
      {"a 1 (loop),a 2,b 1 (then),b 2", "A0 A1 A2 A3"},
      {"a (loop),at last", "A0 A1"},
      {"a,b", "A0 A1"},
      {"a,b,c (at 2s)", "A0 A1 B0"},
      {"a,c (at 2s)", "- A0"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i][0]);
    g_autoptr(IbSnapshot) image = blocks(cases[i][0]);
    assert_tracks(image, IB_KEYS_AUTO, cases[i][1]);
  }
  g_autoptr(IbSnapshot) image = blocks("a,a copy,b,b copy");
  assert_tracks(image, IB_KEYS_ALL, "A0 A1 A2 A3");
}

static void test_one_figure_plays_its_series_in_turn(void) {
  static const struct {
    const char *names, *tracks, *warning;
    int step;
  } cases[] = {{"walk 1,walk 2,jump 1,jump 2", "A0 A1 A2 A3", "plays after", 20},
               {"walk 1,walk 2,jump 1 (then),jump 2", "A0 A1 A2 A3", NULL, 20},
               {"ann 1,ann 2,bob 1 (key),bob 2", "A0 A1 B0 B1", NULL, 20},
               {"ann,ann copy,bob,bob copy", "A0 A1 B0 B1", "plays together", 20},
               {"ann 1,bob 1,ann 2,bob 2", "A0 B0 A1 B1", NULL, 20},
               {"ann 1,ann 2,bob 1,bob 2", "A0 A1 B0 B1", NULL, 110}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    g_auto(GStrv) names = g_strsplit(cases[i].names, ",", -1);
    for (int k = 0; names[k]; k++) {
      float x = 20 + k * cases[i].step;
      add_layer(image, names[k]);
      for (int limb = 0; limb < 3; limb++)
        add_path(image, names[k], OPEN(P(x, 100), P(x + 10 * limb, 150)));
    }
    assert_tracks(image, IB_KEYS_AUTO, cases[i].tracks);
    assert_ambiguity(image, cases[i].warning);
  }
}

static void test_a_hidden_series_is_left_out(void) {
  g_autoptr(IbSnapshot) image = blocks("a 1,a 2,b 1,b 2");
  for (int i = 0; i < 3; i++)
    ((IbLayer *)image->layers->pdata[i])->visible = FALSE;
  assert_tracks(image, IB_KEYS_AUTO, "- - A0 A1");
  assert_ambiguity(image, "“a 1” is left out");
}

static void test_a_series_that_may_come_next_warns(void) {
  static const char *const names[] = {"walk 1", "walk 2", "run 1", "run 2"};
  g_autoptr(IbSnapshot) image = new_image();
  for (int i = 0; i < 4; i++)
    add_key(image, names[i], bar(100 + 20 * i));
  assert_tracks(image, IB_KEYS_AUTO, "A0 A1 B0 B1");
  assert_ambiguity(image, "“run 1”.*“\\(then\\)”");
  add_key(image, "stop", bar(200));
  assert_tracks(image, IB_KEYS_AUTO, "A0 A1 A2 A3 A4");
}

static void test_two_figures_play_together(void) {
  g_autoptr(IbSnapshot) image = blocks("a,a copy,b,b copy");
  static const char *const names[] = {"a: bones", "a: bones copy", "b: bones", "b: bones copy"};
  for (int i = 0; i < 4; i++)
    add_path(image, names[i], bar(100 + 20 * i));
  assert_tracks(image, IB_KEYS_AUTO, "A0 A1 B0 B1");
  assert_ambiguity(image, NULL);
}

static void test_any_series_may_give_the_time(void) {
  g_autoptr(IbSnapshot) image = blocks("a 1 (900ms),a 2,b 1 (300ms),b 2,b 3,b 4");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int k = 0; k < 4; k++)
    assert_near(lead_of(animation)->times[k], 300 * k, 1e-6);
}

static void test_strokes_keep_to_their_series_and_its_depth(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "up 1", bar(300));
  add_key(image, "up 2", bar(100));
  add_key(image, "down 1", bar(110));
  add_key(image, "down 2", bar(290));
  add_painted(image, "cloud 1", (IbRect){100, 190, 20, 20}, red);
  add_painted(image, "cloud 2", (IbRect){280, 190, 20, 20}, red);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  assert_near(ib_color_distance(color_at(frame, 150, 200), black), 0, 0.01);
  assert_near(ib_color_distance(color_at(frame, 200, 200), red), 0, 0.01);
}

static void test_a_retouched_frame_takes_its_share_of_the_gap(void) {
  for (int is_noted = FALSE; is_noted <= TRUE; is_noted++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_key(image, "a (800ms)", bar(100));
    IbLayer *mine = add_painted(image, "Frame 002 (200ms)(replace)", (IbRect){0, 0, 9, 9}, red);
    mine->item.origin = IB_ORIGIN_RETOUCHED;
    mine->made_at = is_noted ? 0.25 : -1;
    for (int i = 0; !is_noted && i < 2; i++)
      add_layer(image, "Frame")->item.origin = IB_ORIGIN_MADE;
    add_key(image, "b", bar(300));
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    const IbTiming *timing = ib_plan_timing(animation->plan);
    assert_near(lead_of(animation)->times[1], 200, 1e-6);
    assert_near(lead_of(animation)->times[2], 800, 1e-6);
    g_assert_cmpuint(timing->frames->len, ==, 21);
  }
}

static void test_strokes_grow_in_past_a_retouched_frame(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_path(image, "a: floor", bar(380));
  add_layer(image, "a");
  IbLayer *mine = add_painted(image, "Frame 002 (200ms)(replace)", (IbRect){0, 0, 9, 9}, red);
  mine->item.origin = IB_ORIGIN_RETOUCHED;
  mine->made_at = 0.75;
  add_key(image, "b", bar(100));
  add_path(image, "b: floor", bar(380));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbDrawing) drawing = drawing_at(animation, 0.4);
  g_assert_cmpuint(drawing->strokes->len, ==, 2);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/tracks/series-play-together", test_series_play_together);
  g_test_add_func("/tracks/a-hidden-series-is-left-out", test_a_hidden_series_is_left_out);
  g_test_add_func("/tracks/a-series-that-may-come-next-warns",
                  test_a_series_that_may_come_next_warns);
  g_test_add_func("/tracks/any-series-may-give-the-time", test_any_series_may_give_the_time);
  g_test_add_func("/tracks/strokes-keep-to-their-series-and-its-depth",
                  test_strokes_keep_to_their_series_and_its_depth);
  g_test_add_func("/tracks/a-retouched-frame-takes-its-share-of-the-gap",
                  test_a_retouched_frame_takes_its_share_of_the_gap);
  g_test_add_func("/tracks/strokes-grow-in-past-a-retouched-frame",
                  test_strokes_grow_in_past_a_retouched_frame);
  g_test_add_func("/tracks/two-figures-play-together", test_two_figures_play_together);
  g_test_add_func("/tracks/one-figure-plays-its-series-in-turn",
                  test_one_figure_plays_its_series_in_turn);
  return g_test_run();
}
