/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The parts of exporting that need no GIMP. tests/gimp decodes the files themselves. */

#include <glib/gstdio.h>

#include "core/export/frame-differ.h"
#include "core/export/palette-builder.h"
#include "core/export/process.h"
#include "core/export/sheet.h"
#include "core/export/svg-text.h"
#include "core/export/svg.h"
#include "core/geom/swell.h"
#include "core/model/limits.h"
#include "tests/core/fixture.h"

static IbAnimation *wandering_strokes(guint strokes, int inbetweens, IbColor background) {
  g_autoptr(IbSnapshot) image = new_image();
  for (const char *const *name = (const char *[]){"a", "b", "c", NULL}; *name; name++) {
    IbPath *path = add_key(image, *name, NULL);
    for (guint i = 0; i < strokes; i++)
      g_ptr_array_add(path->curves,
                      random_curve(P(random_between(0, 400), random_between(0, 400)), 200));
  }
  IbSettings settings = ib_settings_default();
  settings.inbetweens = inbetweens;
  settings.background_color = background;
  return animate(image, &settings);
}

/* Draws the cutout, and returns a copy of what then shows. */
static IbIndex *play(const IbDeltaFrame *delta, IbRect canvas, IbIndex *screen) {
  IbRect rect = delta->rect;
  g_assert_true(ib_rect_covers(canvas, rect));
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      if (delta->indices[ib_rect_index(rect, x, y)] != IB_CLEAR)
        screen[ib_rect_index(canvas, x, y)] = delta->indices[ib_rect_index(rect, x, y)];
  IbIndex *shown = g_memdup2(screen, ib_rect_area(canvas) * sizeof *screen);
  for (int y = rect.y; delta->erases && y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      screen[ib_rect_index(canvas, x, y)] = IB_CLEAR;
  return shown;
}

static void assert_shows(const IbIndex *shown, const IbPixels *frame, IbIndexer *indexer) {
  for (int y = 0; y < frame->rect.height; y++)
    for (int x = 0; x < frame->rect.width; x++)
      if (*shown++ != ib_indexer_look_up(indexer, ib_rgb_of(ib_pixels_at(frame, x, y)), x, y))
        g_error("The pixel (%d, %d) is wrong", x, y);
}

static IbPalette builder(const IbAnimation *animation, const IbBackground *background, int colors) {
  g_autoptr(IbPaletteBuilder) builder = ib_palette_builder_new(background->rect);
  g_autoptr(IbFrameStream) stream =
      ib_frame_stream_new(animation->plan, background, 2, (IbColor){0});
  while (ib_frame_stream_next(stream))
    ib_palette_builder_add(builder, stream);
  return ib_palette_builder_finish(builder, colors, FALSE, animation->warnings);
}

static GPtrArray *cut(const IbPlan *plan, const IbBackground *background,
                      const IbPalette *palette) {
  GPtrArray *cutouts = g_ptr_array_new_with_free_func((GDestroyNotify)ib_delta_frame_free);
  g_autoptr(IbFrameDiffer) differ = ib_frame_differ_new(background->rect, palette, TRUE, TRUE);
  g_autoptr(IbFrameStream) stream = ib_frame_stream_new(plan, background, 2, (IbColor){0});
  while (ib_frame_stream_next(stream)) {
    IbDeltaFrame *delta = ib_frame_differ_add(differ, stream);
    if (delta)
      g_ptr_array_add(cutouts, delta);
  }
  g_ptr_array_add(cutouts, ib_frame_differ_finish(differ));
  return cutouts;
}

static void test_cutouts_play_as_the_frames_twice_over(void) {
  for (int is_opaque = 0; is_opaque < 2; is_opaque++) {
    g_autoptr(IbAnimation) animation = wandering_strokes(3, 2, ib_color_scale(white, is_opaque));
    g_autoptr(IbBackground) background = ib_background_new(ib_plan_stills(animation->plan));
    IbPalette palette = builder(animation, background, 7);
    g_autoptr(GPtrArray) cutouts = cut(animation->plan, background, &palette);
    g_assert_cmpuint(cutouts->len, ==, 7);

    g_autoptr(IbIndexer) indexer = ib_indexer_new(&palette, TRUE);
    g_autofree IbIndex *screen = g_new(IbIndex, ib_rect_area(background->rect));
    for (gsize i = 0; i < ib_rect_area(background->rect); i++)
      screen[i] = IB_CLEAR;
    for (guint i = 0; i < 14; i++) {
      g_autofree IbIndex *shown = play(cutouts->pdata[i % 7], background->rect, screen);
      g_autoptr(IbPixels) frame = render(animation, i % 7 / 3.0);
      assert_shows(shown, frame, indexer);
    }
  }
}

static void test_a_flat_color_stays_exact_among_a_million(void) {
  g_autoptr(IbHistogram) histogram = ib_histogram_new();
  for (int i = 0; i < 1000000; i++)
    ib_histogram_add(histogram, i % 4 ? g_test_rand_int_range(0, 1 << 24) : 0x123457, 1);
  g_autoptr(GArray) swatches = ib_histogram_swatches(histogram);
  IbPalette palette = ib_palette_choose(swatches, 255, TRUE);
  g_assert_cmpint(palette.n, ==, 255);
  const int flat[] = {0x12, 0x34, 0x57};
  for (int c = 0; c < 3; c++)
    g_assert_cmpint(palette.channels[c][ib_palette_nearest(&palette, flat)], ==, flat[c]);
}

static void test_numbers(void) {
  static const struct {
    double value;
    const char *text;
  } cases[] = {{0, "0"},     {-0.004, "0"}, {0.05, "0.05"},    {-1.5, "-1.5"},
               {100, "100"}, {9.999, "10"}, {-1e6, "-1000000"}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = ib_svg_number(cases[i].value, 2);
    g_assert_cmpstr(text, ==, cases[i].text);
  }
}

static int winding(const IbLine *edge, IbPoint point) {
  float angle = 0;
  for (guint i = 0; i < edge->n; i++)
    angle +=
        ib_angle_between(ib_sub(edge->points[i], point), ib_sub(ib_line_point(edge, i + 1), point));
  return (int)lround(angle / (2 * G_PI));
}

static void test_a_swollen_edge_holds_what_pressure_paints(void) {
  for (guint n = 1; n < 12; n++) {
    g_autoptr(IbLine) line = ib_line_new(NULL, n, n % 3 == 0);
    float pressure[12];
    for (guint i = 0; i < n; i++) {
      line->points[i] = P(random_between(15, 65), random_between(15, 65));
      pressure[i] = random_between(0.2f, 1.5f);
    }
    g_autoptr(IbCoverage) painted = ib_coverage_new((IbRect){0, 0, 80, 80});
    ib_coverage_stroke(painted, line, &(IbPen){.width = 10}, pressure, 1);
    g_autoptr(IbLine) edge = ib_line_swell(line, 5, pressure, IB_CAP_ROUND);
    for (int i = 0; i < 80 * 80; i++) {
      int x = i % 80, y = i / 80, cover = *ib_coverage_pixel(painted, x, y);
      if (cover == 0 || cover == 255)
        g_assert_cmpint(winding(edge, P(x + 0.5f, y + 0.5f)) != 0, ==, cover != 0);
    }
  }
}

static gboolean ignore_progress(double share G_GNUC_UNUSED) {
  return TRUE;
}

static void test_a_long_svg_is_written_in_stretches(void) {
  g_autoptr(IbAnimation) animation = wandering_strokes(30, 300, white);
  g_autofree char *target = g_build_filename(g_get_tmp_dir(), "inbetween-never-written.svg", NULL);
  g_autoptr(IbDraft) draft = ib_draft_new(target, NULL);
  g_assert_true(ib_svg_write(animation->plan, TRUE, ignore_progress, draft, NULL));
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(draft->path, &text, NULL, NULL));

  /* The second shows from the very time at which the first is hidden. */
  g_autoptr(GRegex) first =
      g_regex_new("keyTimes=\"0;([.0-9]+)\" values=\"inline;none\"", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_assert_true(g_regex_match(first, text, 0, &match));
  g_autofree char *second = g_match_info_expand_references(
      match, "keyTimes=\"0;\\1[;.0-9]*\" values=\"none;inline", NULL);
  g_assert_true(g_regex_match_simple(second, text, 0, 0));
}

static void test_only_dead_runs_drafts_are_cleared(void) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *target = g_build_filename(folder, "a.gif", NULL);
  g_autofree char *namespace = ib_process_namespace();
  g_autofree char *dead =
      g_strconcat(folder, "/.inbetween-draft-2147483647-00000000-", namespace, NULL);
  g_autofree char *renamed =
      g_strconcat(folder, "/.inbetween-draft-2147483647-mine-", namespace, NULL);
  g_assert_true(g_file_set_contents(renamed, "", 0, NULL));
  g_autoptr(IbDraft) draft = ib_draft_new(target, NULL);
  g_assert_true(ib_draft_append(draft, "new", 3, NULL) && g_file_set_contents(dead, "", 0, NULL));
  ib_drafts_clear(folder);
  g_assert_cmpuint(ib_draft_size(draft), ==, 3);
  g_assert_true(ib_draft_commit(draft, NULL));
  g_assert_cmpint(g_remove(target), ==, 0);
  g_assert_cmpint(g_remove(renamed), ==, 0);
  g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static void test_two_drafts_are_committed_together_or_not_at_all(void) {
  for (int had_index = FALSE; had_index <= TRUE; had_index++) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *index_path = g_build_filename(folder, "a.json", NULL);
    g_autofree char *picture_path = g_build_filename(folder, "a.png", NULL);
    g_assert_true(!had_index || g_file_set_contents(index_path, "old", -1, NULL));
    IbDraft *index = ib_draft_new(index_path, NULL), *picture = ib_draft_new(picture_path, NULL);
    g_assert_true(ib_draft_append(index, "new", 3, NULL) && ib_draft_append(picture, "", 0, NULL));

    g_assert_cmpint(g_mkdir(picture_path, 0700), ==, 0);
    g_assert_false(ib_draft_commit_both(index, picture, NULL));
    g_autofree char *text = NULL;
    g_file_get_contents(index_path, &text, NULL, NULL);
    g_assert_cmpstr(text, ==, had_index ? "old" : NULL);

    ib_draft_free(index);
    ib_draft_free(picture);
    g_remove(index_path);
    g_assert_true(g_rmdir(picture_path) == 0 && g_rmdir(folder) == 0);
  }
}

static void test_the_longest_index_is_known_again(void) {
  g_autoptr(IbTiming) timing = g_new0(IbTiming, 1);
  timing->frames = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(IbFrame)), IB_MAX_FRAMES);
  IbSheet sheet = {{0, 0, 300, 300}, IB_MAX_FRAMES, 100, IB_MAX_FRAMES / 100, 0};
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = g_build_filename(folder, "a.png", NULL);
  g_autofree char *index_path = ib_sheet_index_path(path);
  g_autofree char *text = ib_sheet_index(&sheet, timing, path, TRUE);
  g_assert_true(g_file_set_contents(index_path, text, -1, NULL));
  g_assert_true(ib_sheet_check_index(path, NULL));
  g_assert_true(g_remove(index_path) == 0 && g_rmdir(folder) == 0);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/export/cutouts", test_cutouts_play_as_the_frames_twice_over);
  g_test_add_func("/export/flat-color", test_a_flat_color_stays_exact_among_a_million);
  g_test_add_func("/export/numbers", test_numbers);
  g_test_add_func("/export/swell", test_a_swollen_edge_holds_what_pressure_paints);
  g_test_add_func("/export/stretches", test_a_long_svg_is_written_in_stretches);
  g_test_add_func("/export/drafts", test_only_dead_runs_drafts_are_cleared);
  g_test_add_func("/export/two-drafts", test_two_drafts_are_committed_together_or_not_at_all);
  g_test_add_func("/export/longest-index", test_the_longest_index_is_known_again);
  return g_test_run();
}
