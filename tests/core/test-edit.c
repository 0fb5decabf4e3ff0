/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Edits to strokes, keys and time. */

#include "core/edit/compare.h"
#include "core/edit/editor-renderer.h"
#include "core/edit/history.h"
#include "core/edit/keys.h"
#include "core/edit/onion.h"
#include "core/edit/open.h"
#include "core/edit/pairs.h"
#include "core/model/tally.h"
#include "core/read/write.h"
#include "tests/core/documents.h"
#include "tests/core/scenes.h"

#define POST OPEN(P(20, 20), P(20, 380))

static IbSnapshot *three_bars(void) {
  IbSnapshot *image = new_image();
  add_key(image, "a", bar(100));
  add_key(image, "b", bar(200));
  add_key(image, "c", bar(300));
  return image;
}

static void test_redraw_leaves_others_alone(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(new_image());
  int line = draw(&prepared, 0, bar(100)), post = draw(&prepared, 0, POST);
  g_assert_cmpuint(count_strokes(prepared, 700), ==, 2);
  redraw(&prepared, 2000, post, OPEN(P(60, 20), P(60, 380)));
  EDIT(prepared, 0, ib_scene_key(edit->scene, 0)->gap[IB_GAP_EASING] = IB_EASING_START_SLOW);
  float x = 20 + 40 * ib_ease(IB_EASING_START_SLOW, 0.75);
  redraw(&prepared, 1000, line, bar(300));

  assert_shows(prepared, 1000, bar(300));
  assert_shows(prepared, 2000, bar(300));
  assert_shows(prepared, 1500, OPEN(P(x, 20), P(x, 380)));
  g_assert_cmpuint(prepared->warnings->len, ==, 0);
  assert_reads_back(prepared);
}

static void test_strokes_begin_and_end(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_bars());
  int post = draw(&prepared, 400, POST);
  g_assert_cmpuint(count_strokes(prepared, 360), ==, 1);
  assert_shows(prepared, 400, POST);
  assert_shows(prepared, 2000, POST);
  assert_shows(prepared, 400, bar(140));

  EDIT(prepared, 1600, ib_edit_end_strokes(edit, just(post)));
  assert_shows(prepared, 1600, POST);
  g_assert_cmpuint(count_strokes(prepared, 1640), ==, 1);
  assert_reads_back(prepared);
  EDIT(prepared, 1000, ib_edit_remove_strokes(edit, just(post)));
  g_assert_cmpuint(count_strokes(prepared, 400), ==, 1);
}

static void test_redraw_fixes_the_pair(void) {
  IbSnapshot *image = new_image();
  add_key(image, "a", bar(100), bar(200));
  add_key(image, "b", bar(100), bar(200));
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  int upper = chain_number(prepared, 0, 0);
  redraw(&prepared, 1000, upper, bar(260));
  assert_shows(prepared, 500, bar(180));
  assert_shows(prepared, 500, bar(200));
  assert_reads_back(prepared);
}

static void test_an_eye_that_opens_again_has_its_fill(void) {
  IbSnapshot *image = new_image();
  add_key(image, "a", circle(P(200, 200), 30));
  add_key(image, "b", circle(P(200, 200), 30));
  set_document(image, "'styles': [{'path': 'a', 'fill': 'red'}, {'path': 'b', 'fill': 'red'}]");
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  int eye = chain_number(prepared, 0, 0);
  redraw(&prepared, 1000, eye, OPEN(P(170, 200), P(200, 208), P(230, 200)));
  redraw(&prepared, 2000, eye, circle(P(200, 200), 30));
  for (int time = 0; time <= 2000; time += 250)
    g_assert_cmpuint(count_strokes(prepared, time), ==, 1);
  for (int half = 1; half <= 4; half += half == 1 ? 2 : 1) {
    g_autoptr(IbPixels) frame = render_prepared(prepared, half / 2.0);
    g_assert_cmpfloat(color_at(frame, 200, 203).r, ==, 1);
  }
  assert_reads_back(prepared);
}

static void test_pair_and_flip(void) {
  IbSnapshot *image = new_image();
  add_key(image, "a", bar(100), bar(200));
  add_key(image, "b", bar(120), bar(260));
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  EDIT(prepared, 0,
       ib_edit_pair(edit, 0, chain_number(prepared, 0, 0), chain_number(prepared, 0, 1)));
  assert_shows(prepared, 500, bar(180));
  assert_shows(prepared, 500, bar(160));

  for (int flips = 1; flips <= 2; flips++) {
    EDIT(prepared, 0, ib_edit_flip_pair(edit, 0, chain_number(prepared, 0, 0)));
    g_autoptr(IbDrawing) end = ib_prepared_gap_end(prepared, 0, 1);
    assert_at(ib_drawing_stroke(end, 1)->line->points[0], P(flips == 1 ? 300 : 100, 260), 0.5);
  }
}

static void test_transform_and_restyle(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_bars());
  int line = chain_number(prepared, 0, 0);
  EDIT(prepared, 500, ib_edit_transform(edit, just(line), ib_affine_shift(P(0, -100))));
  assert_shows(prepared, 500, bar(50));
  assert_shows(prepared, 1000, bar(200));

  EDIT(prepared, 0,
       ib_edit_restyle(edit, just(line), &(IbStyle){.color = red}, IB_GIVES_COLOR, TRUE));
  EDIT(prepared, 2000,
       ib_edit_restyle(edit, just(line), &(IbStyle){.color = blue}, IB_GIVES_COLOR, FALSE));
  g_autoptr(IbPixels) second = render_prepared(prepared, 2);
  g_autoptr(IbPixels) last = render_prepared(prepared, 3);
  assert_color(color_at(second, 200, 200), red);
  assert_color(color_at(last, 200, 300), blue);
  assert_reads_back(prepared);
}

static void test_make_update_and_remove_keys(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_bars());
  EDIT(prepared, 2000, ib_edit_make_key(edit));
  EDIT(prepared, 200, ib_edit_make_key(edit));
  assert_layers(prepared, "a (200ms), a 2 (800ms), b, c, c 2");
  assert_shows(prepared, 600, bar(160));
  EDIT(prepared, 1500, ib_edit_update_key(edit, 4, NULL));
  assert_shows(prepared, 3000, bar(250));
  assert_reads_back(prepared);

  EDIT(prepared, 0, ib_edit_remove_keys(edit, key_number(prepared, 2)));
  assert_shows(prepared, 1100, bar(210));
  EDIT(prepared, 0, ib_edit_remove_keys(edit, key_number(prepared, 0)));
  assert_shows(prepared, 0, bar(120));
}

static void test_first_key_hands_over(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(new_image());
  int line = draw(&prepared, 0, bar(100));
  draw(&prepared, 0, POST);
  redraw(&prepared, 1000, line, bar(200));
  redraw(&prepared, 2000, line, bar(300));
  EDIT(prepared, 0, ib_edit_move_keys(edit, key_number(prepared, 0), 1400));
  assert_shows(prepared, 1000, POST);
  assert_shows(prepared, 1400, bar(100));
  EDIT(prepared, 0, ib_edit_remove_keys(edit, key_number(prepared, 0)));
  assert_shows(prepared, 1000, POST);
  assert_reads_back(prepared);
}

static void test_retime(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_bars());
  EDIT(prepared, 0, ib_edit_move_keys(edit, key_number(prepared, 2), -1600));
  assert_layers(prepared, "a (400ms), c (600ms), b");
  EDIT(prepared, 0, ib_edit_move_keys(edit, key_number(prepared, 1), 600));
  assert_layers(prepared, "a, b (40ms), c");
  EDIT(prepared, 0, ib_scene_insert_time(edit->scene, 0, 300));
  EDIT(prepared, 0, ib_scene_set_duration(edit->scene, 1, 500));
  EDIT(prepared, 0, ib_scene_set_duration(edit->scene, 2, 200));
  EDIT(prepared, 0, ib_scene_key(edit->scene, 0)->gap[IB_GAP_INBETWEENS] = 3);
  assert_layers(prepared, "a (1000ms), b (500ms), c (200ms)");
  g_assert_cmpint(ib_plan_timing(prepared->plan)->duration, ==, 2000);
  assert_near(ib_prepared_step(prepared, 300, 1), 550, 1e-6);
  assert_near(ib_prepared_step(prepared, 1300, -1), 1050, 1e-6);
  assert_near(ib_prepared_step(prepared, 1800, 1), 1840, 1e-6);
  assert_reads_back(prepared);
}

static void test_untouched_image_is_kept(void) {
  IbSnapshot *image = three_keys();
  add_painted(image, "sun", (IbRect){5, 5, 9, 9}, red);
  add_path(image, "notes (ignore)", bar(7));
  set_document(image, "'wait': 200, 'keys': [{'layer': 'b', 'easing': 'bounce', 'inbetweens': 3}],"
                      "'styles': [{'path': 'a', 'width': 9}, {'path': 'notes', 'color': 'red'}],"
                      "'editor': {'mine': 1, 'loop': 7}");
  g_autoptr(IbPreparedScene) prepared = open_image(ib_snapshot_ref(image));
  g_autofree char *document = NULL;
  g_autoptr(IbSnapshot) items = ib_write_scene(prepared->scene, &document, NULL);
  /* The document is written afresh, and is checked by its text. */
  g_bytes_unref(items->document);
  items->document = g_bytes_ref(image->document);
  g_assert_true(ib_snapshots_agree(image, items));
  assert_holds(document, "\"mine\": 1");
  assert_holds(document, "notes (ignore)");
  g_autoptr(IbAnimation) filtered = animate(image, NULL);
  g_autoptr(IbPixels) theirs = render(filtered, 1.3);
  g_autoptr(IbPixels) ours = render_prepared(prepared, 1.3);
  g_assert_cmpint(most_changed(theirs, ours, ours->rect), ==, 0);
  ib_snapshot_unref(image);
}

static void test_paths_alone_get_layers(void) {
  IbSnapshot *image = new_image();
  add_path(image, "high", bar(100));
  add_path(image, "low", bar(300));
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  EDIT(prepared, 0, ib_edit_move_keys(edit, key_number(prepared, 1), -600));
  assert_shows(prepared, 200, bar(200));
  assert_reads_back(prepared);
}

static void test_new_layers_count_towards_the_limit(void) {
  IbSnapshot *image = ib_snapshot_new(31000, 31000, babl_format("R'G'B'A u8"));
  for (int k = 1; k <= 521; k++) {
    g_autofree char *name = g_strdup_printf("pose %d", k);
    add_path(image, name, bar(k));
  }
  g_autoptr(GError) error = NULL;
  g_assert_true(ib_check_snapshot(image, NULL));
  g_autoptr(IbScene) scene = ib_scene_open(image, NULL);
  g_autoptr(IbSnapshot) items = ib_write_scene(scene, NULL, NULL);
  g_assert_false(ib_check_snapshot(items, &error));
  assert_holds(error->message, "“key 521”");
  ib_snapshot_unref(image);
}

static void test_lone_picture_becomes_scenery(void) {
  IbSnapshot *image = new_image();
  add_painted(image, "hill", (IbRect){0, 300, 400, 100}, green);
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  redraw(&prepared, 1000, draw(&prepared, 0, bar(100)), bar(200));
  g_autoptr(IbPixels) frame = render_prepared(prepared, 0.5);
  assert_color(color_at(frame, 200, 350), green);
  assert_color(color_at(frame, 200, 150), black);
  assert_reads_back(prepared);
}

static void test_ink_is_set_aside(void) {
  IbSnapshot *image = new_image();
  for (int k = 0; k < 2; k++) {
    add_painted(image, k ? "b" : "a", (IbRect){100, 96 + 100 * k, 200, 8}, red);
    add_path(image, k ? "b" : "a", bar(100 + 100 * k));
  }
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  redraw(&prepared, 1000, chain_number(prepared, 0, 0), bar(300));
  assert_layers(prepared, "a, b, b, before editing (ignore)");
  g_autoptr(IbPixels) frame = render_prepared(prepared, 1);
  assert_color(color_at(frame, 200, 302), red);
  g_assert_cmpfloat(color_at(frame, 200, 200).a, ==, 0);
  assert_reads_back(prepared);
}

static void test_painted_key_between(void) {
  IbSnapshot *image = new_image();
  for (int k = 0; k < 3; k++)
    add_painted(image, (const char *[]){"box 1", "box 2", "box 3"}[k],
                (IbRect){20 + 150 * k, 50, 40, 60}, red);
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  EDIT(prepared, 0, ib_scene_set_duration(edit->scene, 1, 500));
  g_assert_cmpuint(ib_cache_count_new(prepared->cache), ==, 0);
  EDIT(prepared, 400, ib_edit_make_key(edit));
  g_assert_cmpint(ib_scene_key(prepared->scene, 1)->picture.pixels->rect.x, ==, 80);
  assert_reads_back(prepared);
}

static void test_only_touched_gaps_are_redone(void) {
  IbSnapshot *image = three_bars();
  add_key(image, "d", bar(350));
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  g_assert_cmpuint(ib_cache_count_new(prepared->cache), ==, 3);
  EDIT(prepared, 0, ib_scene_insert_time(edit->scene, 500, 200));
  g_assert_cmpuint(ib_cache_count_new(prepared->cache), ==, 0);
  redraw(&prepared, 0, chain_number(prepared, 0, 0), circle(P(200, 100), 50));
  g_assert_cmpuint(ib_cache_count_new(prepared->cache), ==, 1);
  EDIT(prepared, 0, edit->scene->settings.spline = TRUE);
  assert_reads_back(prepared);
}

static void test_history(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_bars());
  g_autoptr(IbHistory) history = ib_history_new(prepared->scene);
  for (int i = 0; i < 3; i++) {
    g_autoptr(IbScene) scene = ib_scene_copy(ib_history_scene(history));
    ib_scene_insert_time(scene, 0, 100);
    ib_history_add(history, scene, 70 * i, i > 0 ? "held" : NULL);
  }
  g_assert_false(ib_history_is_saved(history));
  g_assert_cmpfloat(ib_history_go(history, -1), ==, 140);
  g_assert_cmpfloat(ib_scene_key(ib_history_scene(history), 0)->time, ==, 100);
  ib_history_go(history, -1);
  g_assert_true(ib_history_is_saved(history) && !ib_history_can_go(history, -1));
  ib_history_go(history, 1);
  ib_history_add(history, prepared->scene, 0, "held");
  g_assert_false(ib_history_can_go(history, 1));

  ib_history_end_run(history);
  ib_history_add(history, prepared->scene, 300, "held");
  ib_history_go(history, -1);
  g_assert_true(ib_history_scene(history) == prepared->scene);
}

static void test_draft(void) {
  IbSnapshot *image = three_bars();
  add_painted(image, "sun (still)", (IbRect){0, 0, 40, 40}, red);
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  g_autoptr(IbEditorRenderer) renderer = ib_editor_renderer_new();
  IbTweak tweak = {just(chain_number(prepared, 0, 0)), .map = ib_affine_shift(P(0, 52))};
  g_autoptr(IbDrawList) list = ib_prepared_tweaked(prepared, 500, &tweak);
  for (int shrink = 1; shrink <= 4; shrink *= 2) {
    int scale;
    g_autoptr(cairo_surface_t) frame = ib_editor_renderer_render(
        renderer, prepared, list, (IbQuality){shrink, 400, FALSE, 2}, &scale);
    const guint32 *words = (guint32 *)cairo_image_surface_get_data(frame);
    g_assert_cmpint(scale, ==, shrink);
    g_assert_cmphex(words[(38 / scale) * (400 / scale) + 38 / scale], ==, 0xffff0000);
    g_assert_cmphex(words[(202 / scale) * (400 / scale) + 200 / scale], ==, 0xff000000);
  }
}

static void test_draft_keeps_the_weight_of_thin_lines(void) {
  g_autoptr(IbPreparedScene) prepared = open_image(three_bars());
  g_autoptr(IbEditorRenderer) renderer = ib_editor_renderer_new();
  g_autoptr(IbDrawList) list = ib_prepared_tweaked(prepared, 300, NULL);
  for (int shrink = 2; shrink <= 8; shrink *= 2) {
    int scale, ink = 0;
    g_autoptr(cairo_surface_t) frame = ib_editor_renderer_render(
        renderer, prepared, list, (IbQuality){.shrink = shrink, .longest = 400}, &scale);
    const guint32 *words = (guint32 *)cairo_image_surface_get_data(frame);
    for (int y = 0; y < 400 / scale; y++)
      ink += (int)(words[y * (400 / scale) + 200 / scale] >> 24);
    assert_near(ink * scale / 255.0, ib_settings_default().stroke_width, 0.1);
  }
}

/* Ten pixels high, with a blue upright bar from `left` to `right`. */
static cairo_surface_t *bar_picture(double paper_alpha, int left, int right) {
  cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 10, 10);
  g_autoptr(cairo_t) cr = cairo_create(picture);
  cairo_set_source_rgba(cr, 1, 1, 1, paper_alpha);
  cairo_paint(cr);
  cairo_set_source_rgb(cr, 0, 0, 1);
  cairo_rectangle(cr, left, 0, right - left, 10);
  cairo_fill(cr);
  return picture;
}

static void test_onion_skins_lie_behind_the_art(void) {
  for (int has_paper = 0; has_paper < 2; has_paper++) {
    g_autoptr(cairo_surface_t) key = bar_picture(has_paper, 1, 5);
    g_autoptr(cairo_surface_t) present = bar_picture(has_paper, 3, 8);
    g_autoptr(cairo_surface_t) skin = ib_onion_skin(key, present);
    g_autoptr(cairo_surface_t) whole = ib_onion_skin(key, NULL);
    for (int x = 0; x < 10; x++) {
      g_assert_cmpint(cairo_image_surface_get_data(skin)[x], ==, 255 * (x >= 1 && x < 3));
      g_assert_cmpint(cairo_image_surface_get_data(whole)[x], ==, 255 * (x >= 1 && x < 5));
    }
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/edit/redraw-leaves-others-alone", test_redraw_leaves_others_alone);
  g_test_add_func("/edit/strokes-begin-and-end", test_strokes_begin_and_end);
  g_test_add_func("/edit/eye-opens-again", test_an_eye_that_opens_again_has_its_fill);
  g_test_add_func("/edit/redraw-fixes-the-pair", test_redraw_fixes_the_pair);
  g_test_add_func("/edit/pair-and-flip", test_pair_and_flip);
  g_test_add_func("/edit/transform-and-restyle", test_transform_and_restyle);
  g_test_add_func("/edit/make-update-and-remove-keys", test_make_update_and_remove_keys);
  g_test_add_func("/edit/first-key-hands-over", test_first_key_hands_over);
  g_test_add_func("/edit/retime", test_retime);
  g_test_add_func("/edit/untouched-image-is-kept", test_untouched_image_is_kept);
  g_test_add_func("/edit/paths-alone-get-layers", test_paths_alone_get_layers);
  g_test_add_func("/edit/new-layers-count-towards-the-limit",
                  test_new_layers_count_towards_the_limit);
  g_test_add_func("/edit/lone-picture-becomes-scenery", test_lone_picture_becomes_scenery);
  g_test_add_func("/edit/ink-is-set-aside", test_ink_is_set_aside);
  g_test_add_func("/edit/painted-key-between", test_painted_key_between);
  g_test_add_func("/edit/only-touched-gaps-are-redone", test_only_touched_gaps_are_redone);
  g_test_add_func("/edit/history", test_history);
  g_test_add_func("/edit/draft", test_draft);
  g_test_add_func("/edit/draft-of-thin-lines", test_draft_keeps_the_weight_of_thin_lines);
  g_test_add_func("/edit/onion-skins-lie-behind-the-art", test_onion_skins_lie_behind_the_art);
  return g_test_run();
}
