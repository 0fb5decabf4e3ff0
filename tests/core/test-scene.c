/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/export.h"
#include "tests/core/art.h"
#include "tests/core/documents.h"
#include "tests/core/figures.h"
#include "tests/core/paint.h"

/* Scenes of several tracks, and when their gaps are matched. */

static const IbSettings *filled_with(IbColor color) {
  static IbSettings settings;
  settings = ib_settings_default();
  settings.fill_color = color;
  return &settings;
}

static IbColor color_at_time(const IbAnimation *animation, double time, int x, int y) {
  g_autoptr(IbPixels) frame = render_plan(animation->plan, time);
  return color_at(frame, x, y);
}

static void add_ball(IbSnapshot *image, const char *name, float x, float y) {
  add_key(image, name, circle(P(x, y), 20));
}

/* Two balls cross a post, which is between them in the stack. */
static IbSnapshot *balls_and_a_post(void) {
  IbSnapshot *image = new_image();
  add_ball(image, "low 1", 100, 100);
  add_ball(image, "low 2", 300, 100);
  add_painted(image, "post (still)", (IbRect){190, 0, 20, 400}, blue);
  add_ball(image, "high 1", 100, 300);
  add_ball(image, "high 2", 300, 300);
  return image;
}

static void test_tracks_keep_their_depth(void) {
  g_autoptr(IbSnapshot) image = balls_and_a_post();
  g_autoptr(IbAnimation) animation = animate(image, filled_with(red));
  assert_color(color_at_time(animation, 500, 200, 100), blue);
  assert_color(color_at_time(animation, 500, 185, 100), red);
  assert_color(color_at_time(animation, 500, 200, 300), red);
}

static gboolean ignore_progress(double share G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED) {
  return TRUE;
}

static void test_svg_has_a_still_between_its_tracks(void) {
  g_autoptr(IbSnapshot) image = balls_and_a_post();
  g_autoptr(IbAnimation) animation = animate(image, filled_with(red));
  g_autofree char *target = g_build_filename(g_get_tmp_dir(), "inbetween-never-written.svg", NULL);
  IbExportJob job = {animation->plan,     ib_export_options_default(), target, 1,
                     animation->warnings, .progress = ignore_progress};
  job.options.format = IB_FORMAT_SVG;
  g_autoptr(GError) error = NULL;
  g_autoptr(IbSpool) spool = ib_export_write(&job, &error);
  g_assert_no_error(error);
  g_autofree char *text = g_malloc0(ib_spool_size(spool) + 1);
  ib_spool_read(spool, 0, text, ib_spool_size(spool));
  const char *post = strstr(text, "<image");
  g_assert_nonnull(post);
  g_assert_true(strstr(text, "<path") < post && strstr(post, "<path"));
}

/* A bar of 200 pixels, bent at its middle in the second key. */
static void add_figure(IbSnapshot *image, const char *name, int y, IbColor color, float bend) {
  g_autofree char *first = g_strconcat(name, " 1", NULL), *second = g_strconcat(name, " 2", NULL);
  add_painted(image, first, (IbRect){100, y - 10, 200, 20}, color);
  add_bones(image, first, OPEN(P(100, y), P(200, y), P(300, y)));
  add_pose(image, second, OPEN(P(100, y), P(200, y), ib_add(P(200, y), heading(100, bend))));
}

static void test_two_figures_move_at_once(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_figure(image, "ann", 120, red, -90);
  add_figure(image, "bob", 280, blue, 90);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  assert_color(color_at_time(animation, 500, 250, 70), red);
  assert_color(color_at_time(animation, 500, 250, 330), blue);
}

static void test_strokes_stay_strokes_beside_a_figure(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_figure(image, "ann", 120, red, -90);
  add_key(image, "line 1", bar(250));
  add_key(image, "line 2", bar(350));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_color(color_at_time(animation, 500, 250, 70), red);
  assert_color(color_at_time(animation, 500, 200, 300), black);
}

static void test_each_series_keeps_its_own_times(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_ball(image, "ball 1 (400ms)", 100, 100);
  add_ball(image, "ball 2", 300, 100);
  add_ball(image, "moon 1 (1200ms)", 100, 300);
  add_ball(image, "moon 2", 300, 300);
  g_autoptr(IbAnimation) animation = animate(image, filled_with(red));
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  g_assert_cmpint(ib_plan_timing(animation->plan)->duration, ==, 1240);
  assert_color(color_at_time(animation, 200, 200, 100), red);
  assert_color(color_at_time(animation, 600, 300, 100), red);
  assert_color(color_at_time(animation, 600, 200, 300), red);
}

static void test_a_route_carries_only_its_own_series(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_ball(image, "ball 1", 100, 150);
  add_ball(image, "ball 2", 300, 150);
  add_path(image, "ball 1: motion", OPEN(P(100, 150), P(200, 50), P(300, 150)));
  add_ball(image, "moon 1", 100, 300);
  add_ball(image, "moon 2", 300, 300);
  g_autoptr(IbAnimation) animation = animate(image, filled_with(red));
  assert_color(color_at_time(animation, 500, 200, 50), red);
  assert_color(color_at_time(animation, 500, 200, 300), red);
}

static void test_the_camera_may_have_more_keys_than_the_art(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_ball(image, "ball 1", 100, 200);
  add_ball(image, "ball 2", 300, 200);
  add_path(image, "camera 1", box(0, 0, 400, 400));
  add_path(image, "camera 2", box(100, 100, 300, 300));
  add_path(image, "camera 3", box(0, 0, 400, 400));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  assert_at(ib_affine_apply(ib_plan_view(animation->plan, 500), P(100, 100)), P(0, 0), 0.1);
  assert_at(ib_affine_apply(ib_plan_view(animation->plan, 1000), P(100, 100)), P(100, 100), 0.1);
}

/* The path that is kept with an in-between has the strokes of both series. */
static void test_a_reshaped_in_between_bends_only_its_own_series(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_key(image, "up 1", bar(50));
  add_key(image, "up 2", bar(150));
  add_key(image, "down 1", OPEN(P(50, 250), P(50, 350)));
  IbLayer *frame = add_layer(image, "Frame 013 (40ms)(replace)");
  frame->item.origin = IB_ORIGIN_RETOUCHED;
  frame->made_at = 0.5;
  add_path(image, frame->item.name, bar(70), OPEN(P(200, 250), P(200, 350)))->item.origin =
      IB_ORIGIN_RETOUCHED;
  add_key(image, "down 2", OPEN(P(350, 250), P(350, 350)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  assert_color(color_at_time(animation, 760, 200, 110), black);
  assert_color(color_at_time(animation, 760, 275, 300), black);
}

/* Four painted keys, with in-betweens only after the second. */
static IbAnimation *start_with_one_gap_used(IbSnapshot *image) {
  set_document(image, "'keys': [{'layer': 'b', 'inbetweens': 3}]");
  IbSettings settings = ib_settings_default();
  settings.inbetweens = 0;
  return ib_animation_start(image, &settings);
}

static void test_a_gap_with_no_frame_is_not_matched(void) {
  g_autoptr(IbSnapshot) image = PICTURES(badge, AT(80, 80), AT(160, 90), AT(240, 80), AT(320, 90));
  g_autoptr(IbAnimation) animation = start_with_one_gap_used(image);
  g_assert_cmpuint(ib_plan_count_matched(animation->plan), ==, 0);
  ib_animation_prepare(animation);
  for (guint i = 0; i < ib_plan_timing(animation->plan)->frames->len; i++)
    ib_draw_list_free(ib_plan_frame(animation->plan, i));
  g_assert_cmpuint(ib_plan_count_matched(animation->plan), ==, 1);
}

static void test_a_frame_waits_only_for_its_own_gap(void) {
  g_autoptr(IbSnapshot) image = PICTURES(badge, AT(80, 80), AT(160, 90), AT(240, 80), AT(320, 90));
  IbSettings settings = ib_settings_default();
  g_autoptr(IbAnimation) animation = ib_animation_start(image, &settings);
  g_assert_cmpfloat(picture_error(animation, 0.5, badge, AT(120, 85)), <, RESAMPLED);
  g_assert_cmpuint(ib_plan_count_matched(animation->plan), ==, 1);
}

static void test_preparing_can_be_stopped(void) {
  g_autoptr(IbSnapshot) image = PICTURES(badge, AT(80, 80), AT(160, 90), AT(240, 80), AT(320, 90));
  IbSettings settings = ib_settings_default();
  g_autoptr(IbAnimation) animation = ib_animation_start(image, &settings);
  ib_plan_stop_preparing(animation->plan);
  ib_plan_prepare(animation->plan);
  g_assert_cmpuint(ib_plan_count_matched(animation->plan), ==, 0);
  g_assert_cmpfloat(picture_error(animation, 0.5, badge, AT(120, 85)), <, RESAMPLED);
}

static void test_a_dropped_gap_is_matched_again_alike(void) {
  g_autoptr(IbSnapshot) image = PICTURES(badge, AT(80, 80), AT(160, 90), AT(240, 80));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) before = render(animation, 0.5);
  for (guint i = 0; i < ib_plan_timing(animation->plan)->frames->len; i++)
    ib_plan_drop_until(animation->plan, i);
  g_autoptr(IbPixels) after = render(animation, 0.5);
  g_assert_cmpuint(ib_plan_count_matched(animation->plan), ==, 3);
  g_assert_true(ib_pixels_equal(before, after));
}

static void test_a_wipe_is_made_for_each_gap_on_demand(void) {
  g_autoptr(IbSnapshot) image = new_image();
  for (int k = 0; k < 3; k++) {
    IbLayer *layer = add_painted(image, (char[]){'a' + k, 0}, image->canvas, red);
    layer->unmasked = layer->picture.pixels;
    layer->mask = ib_pixels_new(image->canvas, image->format);
    for (int y = 0; y < image->canvas.height; y++)
      for (int x = 0; x < 100 * (k + 1); x++)
        ib_pixels_set(layer->mask, x, y, 1, &white);
    layer->picture.pixels = ib_pixels_masked(layer->unmasked, layer->mask);
  }
  IbSettings settings = ib_settings_default();
  g_autoptr(IbAnimation) animation = ib_animation_start(image, &settings);
  g_assert_cmpuint(ib_plan_count_matched(animation->plan), ==, 0);
  g_autoptr(IbPixels) before = render(animation, 1.5);
  assert_color(color_at(before, 245, 200), red);
  g_assert_cmpfloat(color_at(before, 255, 200).a, ==, 0);
  g_assert_cmpuint(ib_plan_count_matched(animation->plan), ==, 1);
  for (guint i = 0; i < ib_plan_timing(animation->plan)->frames->len; i++)
    ib_plan_drop_until(animation->plan, i);
  g_autoptr(IbPixels) after = render(animation, 1.5);
  g_assert_cmpuint(ib_plan_count_matched(animation->plan), ==, 2);
  g_assert_true(ib_pixels_equal(before, after));
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/scene/tracks-keep-their-depth", test_tracks_keep_their_depth);
  g_test_add_func("/scene/svg-has-a-still-between-its-tracks",
                  test_svg_has_a_still_between_its_tracks);
  g_test_add_func("/scene/two-figures-move-at-once", test_two_figures_move_at_once);
  g_test_add_func("/scene/strokes-stay-strokes-beside-a-figure",
                  test_strokes_stay_strokes_beside_a_figure);
  g_test_add_func("/scene/each-series-keeps-its-own-times", test_each_series_keeps_its_own_times);
  g_test_add_func("/scene/a-route-carries-only-its-own-series",
                  test_a_route_carries_only_its_own_series);
  g_test_add_func("/scene/the-camera-may-have-more-keys-than-the-art",
                  test_the_camera_may_have_more_keys_than_the_art);
  g_test_add_func("/scene/a-reshaped-in-between-bends-only-its-own-series",
                  test_a_reshaped_in_between_bends_only_its_own_series);
  g_test_add_func("/scene/a-gap-with-no-frame-is-not-matched",
                  test_a_gap_with_no_frame_is_not_matched);
  g_test_add_func("/scene/a-frame-waits-only-for-its-own-gap",
                  test_a_frame_waits_only_for_its_own_gap);
  g_test_add_func("/scene/preparing-can-be-stopped", test_preparing_can_be_stopped);
  g_test_add_func("/scene/a-dropped-gap-is-matched-again-alike",
                  test_a_dropped_gap_is_matched_again_alike);
  g_test_add_func("/scene/a-wipe-is-made-on-demand", test_a_wipe_is_made_for_each_gap_on_demand);
  return g_test_run();
}
