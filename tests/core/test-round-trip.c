/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/compare.h"
#include "core/edit/keys.h"
#include "core/edit/open.h"
#include "core/read/read.h"
#include "core/read/write.h"
#include "tests/core/scenes.h"

/* Whatever edits were made to a scene, reading what was written of it gives the same scene. */

#define SCENES 25
#define EDITS 10

/* Names hold whole milliseconds, and each key's time is a sum of those. */
#define TIME_ROUNDING 4

static int pick(guint count) {
  return g_test_rand_int_range(0, (int)count);
}

static IbCurve *any_curve(void) {
  IbPoint at = P(random_between(100, 300), random_between(100, 300));
  return pick(2) ? random_curve(at, 80) : circle(at, random_between(10, 40));
}

/* An opened GIF, with some empty frames and some ignored. Nothing moves, so matching is quick. */
static void add_any_frames(IbSnapshot *image) {
  add_painted(image, "Background (100ms)", (IbRect){0, 380, 20, 20}, blue);
  add_painted(image, "Frame 2 (100ms) (replace)", (IbRect){0, 380, 20, 20}, blue);
  for (int k = 2, frames = 3 + pick(3); k < frames; k++) {
    g_autofree char *name = g_strdup_printf("Frame %d (%dms) (replace)%s", k + 1, 50 * pick(4),
                                            pick(3) ? "" : " (ignore)");
    if (pick(4))
      add_painted(image, name, (IbRect){0, 380, 20, 20}, blue);
    else
      add_layer(image, name);
  }
}

/* Up to three series of strokes or paint, some with times, and perhaps still layers among them and
 * a GIF under them. */
static IbSnapshot *any_image(void) {
  static const char *const names[] = {"ball", "moon", "kite"};
  IbSnapshot *image = new_image();
  if (pick(3) == 0)
    add_any_frames(image);
  for (int series = 0, count = pick(4); series < count; series++) {
    g_autofree char *still = g_strdup_printf("%s scenery (still)", names[series]);
    if (pick(2))
      add_painted(image, still, (IbRect){20 * series, 350, 300, 10}, green);
    gboolean is_painted = pick(4) == 0, is_timed = pick(2);
    for (int k = 0, keys = 2 + pick(3); k < keys; k++) {
      g_autofree char *time = g_strdup_printf(" (%dms)", 200 + 40 * pick(20));
      g_autofree char *bare = g_strdup_printf("%s %d", names[series], k + 1);
      g_autofree char *name = g_strconcat(bare, is_timed && pick(3) ? time : "", NULL);
      if (is_painted) {
        add_painted(image, name, (IbRect){40 * k, 100 * series, 10 + 20 * series, 20}, red);
      } else {
        add_layer(image, name);
        add_path(
            image, bare,
            moved(circle(P(40 + 60 * k, 50 + 120 * series), 20), P(0, 0), P(1, 0), P(0, pick(9))));
      }
    }
  }
  if (image->layers->len > 0)
    ((IbLayer *)image->layers->pdata[pick(image->layers->len)])->selected = TRUE;
  if (pick(3) == 0)
    set_document(image, "'editor': {'loop': 'cycle'}");
  return image;
}

static void edit_strokes(IbEdit *edit, int chain) {
  g_auto(IbShape) shape = {.curve = any_curve(), .style = {.color = black, .pen = {.width = 4}}};
  IbStyle style = {.color = blue, .pen = {.width = 1 + pick(9)}};
  switch (chain ? pick(6) : 0) {
  case 0:
    g_array_unref(ib_edit_add_shapes(edit, &shape, 1));
    break;
  case 1:
    ib_edit_redraw(edit, chain, &shape);
    break;
  case 2:
    ib_edit_transform(edit, just(chain), ib_affine_shift(P(pick(40), pick(40))));
    break;
  case 3:
    ib_edit_restyle(edit, just(chain), &style, IB_GIVES_COLOR | IB_GIVES_WIDTH, pick(2));
    break;
  case 4:
    ib_edit_end_strokes(edit, just(chain));
    break;
  default:
    ib_edit_remove_strokes(edit, just(chain));
  }
}

static void edit_keys(IbEdit *edit) {
  guint index = pick(ib_scene_n_keys(edit->scene));
  IbKey *key = ib_scene_key(edit->scene, index);
  switch (pick(6)) {
  case 0:
    ib_edit_make_key(edit);
    break;
  case 1:
    ib_edit_move_keys(edit, just(key->id), 40 * (pick(41) - 20));
    break;
  case 2:
    ib_scene_set_duration(edit->scene, index, 40 + 40 * pick(30));
    break;
  case 3:
    key->gap[IB_GAP_EASING] = pick(3);
    break;
  case 4:
    key->gap[IB_GAP_TURNS] = pick(3) - 1;
    break;
  default:
    /* A series of one key is no series, and names cannot say that it is. */
    if (ib_scene_n_keys(edit->scene) > 2)
      ib_edit_remove_keys(edit, just(key->id));
  }
}

static void edit_at_random(IbPreparedScene **prepared) {
  double time = 40 * pick((guint)(ib_prepared_end(*prepared) / 40) + 10);
  guint strokes = count_strokes(*prepared, time);
  int chain = strokes > 0 ? chain_number(*prepared, time, pick(strokes)) : 0;
  if (pick(2) && ib_prepared_check_strokes(*prepared, NULL))
    EDIT(*prepared, time, edit_strokes(edit, chain));
  else
    EDIT(*prepared, time, edit_keys(edit));
}

static void assert_same_stroke(const IbKeyStroke *a, const IbKeyStroke *b) {
  g_assert_true(g_bytes_equal(a->curve, b->curve));
  g_assert_cmpuint(a->given, ==, b->given);
  if (a->given & IB_GIVES_COLOR)
    assert_color(a->style.color, b->style.color);
  if (a->given & IB_GIVES_WIDTH)
    assert_near(a->style.pen.width, b->style.pen.width, 1e-3);
}

static void assert_same_key(const IbKey *a, const IbKey *b) {
  g_assert_cmpint(saved_id(a->layer), ==, b->layer);
  g_assert_true(a->picture.pixels == b->picture.pixels);
  g_assert_cmpmem(a->gap, sizeof a->gap, b->gap, sizeof b->gap);
  g_assert_cmpuint(a->paths->len, ==, b->paths->len);
  for (guint p = 0; p < a->paths->len; p++) {
    const IbKeyPath *one = ib_key_path(a, p), *other = ib_key_path(b, p);
    g_assert_true(one->part == other->part && one->is_held == other->is_held);
    g_assert_cmpuint(one->strokes->len, ==, other->strokes->len);
    for (guint i = 0; i < one->strokes->len; i++)
      assert_same_stroke(ib_path_stroke(one, i), ib_path_stroke(other, i));
  }
}

static void assert_same_scene(const IbScene *a, const IbScene *b) {
  g_assert_cmpuint(a->tracks->len, ==, b->tracks->len);
  for (guint t = 0; t < a->tracks->len; t++) {
    const IbTrack *one = ib_scene_track(a, t), *other = ib_scene_track(b, t);
    g_assert_cmpint(one->kind, ==, other->kind);
    g_assert_cmpuint(one->keys->len, ==, other->keys->len);
    g_autofree double *times = ib_scene_key_times(a, one), *others = ib_scene_key_times(b, other);
    for (guint k = 0; k < one->keys->len; k++)
      assert_same_key(ib_track_key(one, k), ib_track_key(other, k));
    guint ends = one->keys->len > 1 && a->settings.loop == IB_LOOP_CYCLE;
    for (guint k = 0; k < one->keys->len + ends; k++)
      assert_near(times[k], others[k], TIME_ROUNDING);
  }
}

static void assert_keeps_names(IbScene *scene) {
  g_autoptr(IbSnapshot) written = ib_write_scene(scene, NULL, NULL);
  g_assert_cmpstr(names_of(written->layers), ==, names_of(scene->image->layers));
  g_assert_cmpstr(names_of(written->paths), ==, names_of(scene->image->paths));
  ib_scene_unref(scene);
}

static void test_an_unedited_scene_is_written_as_it_was_read(void) {
  for (int i = 0; i < 3 * SCENES; i++) {
    g_autoptr(IbSnapshot) image = any_image();
    assert_keeps_names(ib_read_stored_scene(image, NULL, NULL));
    /* The editor gives an empty image its first key. */
    if (image->layers->len > 0)
      assert_keeps_names(ib_scene_open(image, NULL));
  }
}

/* Names between commas, of painted layers. The last is selected. */
static IbSnapshot *layers_called(const char *names) {
  IbSnapshot *image = new_image();
  g_auto(GStrv) list = g_strsplit(names, ", ", 0);
  for (int i = 0; list[i]; i++)
    add_painted(image, list[i], (IbRect){40 * i, 10, 20, 20}, red)->selected = !list[i + 1];
  return image;
}

static void test_a_series_that_takes_its_times_from_another_keeps_its_names(void) {
  g_autoptr(IbSnapshot) image = layers_called("ball 1, ball 2, ball 3, moon 1, moon 2");
  assert_keeps_names(ib_scene_open(image, NULL));
  set_document(image, "'editor': {'loop': 'cycle'}, 'keys': [{'layer': 'ball 3', "
                      "'inbetweens': 4}]");
  assert_keeps_names(ib_scene_open(image, NULL));
}

static void test_a_series_that_is_numbered_late_keeps_its_start(void) {
  g_autoptr(IbPreparedScene) prepared =
      open_image(layers_called("fire 1, fire 2, fire 3, fire 4, smoke 3, smoke 4"));
  EDIT(prepared, 0, ib_scene_set_duration(edit->scene, 0, 500));
  g_autoptr(IbSnapshot) image = saved(prepared);
  g_autoptr(IbScene) read = ib_read_stored_scene(image, NULL, NULL);
  g_assert_true(ib_scene_track(read, 1)->playback.has_start);
  assert_same_scene(prepared->scene, read);
}

static void test_blank_layers_keep_their_names(void) {
  static const char *const cases[] = {"ball 1, ball 2, ball 3", "ball 1, ball 2 (300ms), ball 3",
                                      "ball 1 (80ms), ball 2, ball 3 (80ms)"};
  for (guint i = 0; i < 3 * G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = layers_called(cases[i / 3]);
    g_clear_pointer(&((IbLayer *)image->layers->pdata[i % 3])->picture.pixels, ib_pixels_unref);
    assert_keeps_names(ib_scene_open(image, NULL));
  }
}

static void test_a_frame_is_timed_with_the_ignored_one_after_it(void) {
  static const char *const names =
      "Frame 1 (100ms), Frame 2 (100ms), Frame 3 (100ms) (ignore), Frame 4 (100ms)";
  g_autoptr(IbPreparedScene) prepared = open_image(layers_called(names));
  assert_layers(prepared, names);
  EDIT(prepared, 0, ib_scene_set_duration(edit->scene, 1, 500));
  assert_layers(prepared,
                "Frame 1 (100ms), Frame 2 (400ms), Frame 3 (100ms) (ignore), Frame 4 (100ms)");
  EDIT(prepared, 0, ib_scene_set_duration(edit->scene, 1, 80));
  assert_layers(prepared,
                "Frame 1 (100ms), Frame 2 (40ms), Frame 3 (40ms) (ignore), Frame 4 (100ms)");
}

static void test_a_frame_that_is_set_aside_takes_no_time(void) {
  g_autoptr(IbPreparedScene) prepared =
      open_image(layers_called("Frame 1 (50ms), Frame 2 (50ms), Frame 3 (50ms)"));
  EDIT(prepared, 50, ib_edit_update_key(edit, 1, NULL));
  g_autoptr(IbSnapshot) image = saved(prepared);
  g_assert_cmpstr(names_of(image->layers), ==,
                  "Frame 1 (50ms), Frame 2 (50ms), Frame 2, before editing (ignore), "
                  "Frame 3 (50ms)");
  g_autoptr(IbScene) read = ib_read_stored_scene(image, NULL, NULL);
  assert_same_scene(prepared->scene, read);
}

static void test_reading_what_was_written_gives_the_same_scene(void) {
  for (int i = 0; i < SCENES; i++) {
    g_autoptr(IbPreparedScene) prepared = open_image(any_image());
    for (int step = 0; step < EDITS; step++) {
      edit_at_random(&prepared);
      g_autoptr(IbSnapshot) image = saved(prepared);
      g_test_message("Scene %d, edit %d: %s", i, step, names_of(image->layers));
      g_autoptr(IbScene) read = ib_read_stored_scene(image, NULL, NULL);
      assert_same_scene(prepared->scene, read);
    }
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/round-trip/an-unedited-scene-is-written-as-it-was-read",
                  test_an_unedited_scene_is_written_as_it_was_read);
  g_test_add_func("/round-trip/reading-what-was-written-gives-the-same-scene",
                  test_reading_what_was_written_gives_the_same_scene);
  g_test_add_func("/round-trip/a-series-that-takes-its-times-from-another-keeps-its-names",
                  test_a_series_that_takes_its_times_from_another_keeps_its_names);
  g_test_add_func("/round-trip/a-frame-is-timed-with-the-ignored-one-after-it",
                  test_a_frame_is_timed_with_the_ignored_one_after_it);
  g_test_add_func("/round-trip/a-frame-that-is-set-aside-takes-no-time",
                  test_a_frame_that_is_set_aside_takes_no_time);
  g_test_add_func("/round-trip/blank-layers-keep-their-names", test_blank_layers_keep_their_names);
  g_test_add_func("/round-trip/a-series-that-is-numbered-late-keeps-its-start",
                  test_a_series_that_is_numbered_late_keeps_its_start);
  return g_test_run();
}
