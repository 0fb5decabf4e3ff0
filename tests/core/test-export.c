/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The parts of exporting that need no GIMP. tests/gimp decodes the files themselves. */

#include <glib/gstdio.h>

#include "core/export/draft.h"
#include "core/export/export.h"
#include "core/export/palette.h"
#include "core/export/process.h"
#include "core/export/sheet-index.h"
#include "core/export/svg-text.h"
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

static gboolean count_down(double share G_GNUC_UNUSED, gpointer reports) {
  return (*(int *)reports)-- > 0;
}

/* It is cancelled after so many reports of progress. */
static IbExportJob job_for(const IbAnimation *animation, const char *path, int *reports) {
  IbExportJob job = {
      animation->plan, ib_export_options_default(), path, 2, animation->warnings, count_down, NULL,
      reports};
  g_assert_true(ib_format_of(path, &job.options.format, NULL));
  return job;
}

/* Deletes the folder's files, and returns how many there were. */
static guint empty_folder(const char *folder) {
  g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
  guint count = 0;
  for (const char *name; (name = g_dir_read_name(listing)); count++) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_assert_cmpint(g_remove(path), ==, 0);
  }
  return count;
}

static void test_every_format_is_written_whole_or_not_at_all(void) {
  static const struct {
    const char *name;
    guint files;
  } cases[] = {{"a.gif", 1},   {"a.webp", 1}, {"a.png", 2},
               {"a##.png", 5}, {"a.apng", 1}, {"a.svg", 1}};
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbAnimation) animation = wandering_strokes(3, 1, ib_color_scale(white, i % 2));
    g_autofree char *path = g_build_filename(folder, cases[i / 2].name, NULL);
    int reports = g_test_rand_int_range(0, 5);
    IbExportJob job = job_for(animation, path, &reports);
    job.options.scale = 0.37;
    job.options.lossy = 50;
    job.options.packed = i % 2 == 0;
    job.options.padding = 3;
    g_assert_null(ib_export_write(&job, NULL));
    g_assert_cmpuint(empty_folder(folder), ==, 0);

    reports = G_MAXINT;
    IbSpool *spool = ib_export_write(&job, NULL);
    g_assert_true(ib_export_commit(&job, spool, NULL));
    ib_spool_free(spool);
    g_assert_cmpuint(empty_folder(folder), ==, cases[i / 2].files);
  }
  g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static void test_packed_cells_keep_their_distance(void) {
  for (int padding = 0; padding < 6; padding++) {
    g_autoptr(IbSheet) sheet = ib_sheet_new((IbRect){0, 0, 90, 90});
    gsize area = 0;
    for (int i = 0; i < 60; i++) {
      IbRect cell = {0, 0, g_test_rand_int_range(1, 90), g_test_rand_int_range(1, 90)};
      g_array_append_val(sheet->cells, cell);
      area += (gsize)(cell.width + padding) * (cell.height + padding);
    }
    g_assert_true(
        ib_sheet_arrange(sheet, &(IbExportOptions){.padding = padding, .packed = TRUE}, NULL));
    g_assert_cmpuint(ib_rect_area(sheet->bounds), <, area * 3 / 2);
    for (guint i = 0; i < sheet->cells->len; i++) {
      IbRect cell = *ib_sheet_cell(sheet, i);
      g_assert_true(ib_rect_covers(sheet->bounds, ib_rect_grow(cell, sheet->extrusion)));
      for (guint j = 0; j < i; j++)
        g_assert_true(ib_rect_is_empty(
            ib_rect_intersect(ib_rect_grow(cell, padding), *ib_sheet_cell(sheet, j))));
    }
  }
}

static void test_a_name_takes_any_format(void) {
  for (const char *const *name =
           (const char *[]){"a", "a.b", "a-###.PNG", "##/a#.gif", "##x##.png", NULL};
       *name; name++)
    for (IbFormat wanted = 0, named; ib_format_choices[wanted].name; wanted++) {
      g_autofree char *path = ib_path_with_format(*name, wanted);
      g_assert_true(ib_format_of(path, &named, NULL));
      g_assert_cmpint(named, ==, wanted);
    }
  g_autofree char *back = ib_path_with_format("walk-###.png", IB_FORMAT_GIF);
  g_assert_cmpstr(back, ==, "walk.gif");
}

static void test_a_flat_color_stays_exact_among_a_million(void) {
  g_autoptr(IbHistogram) histogram = ib_histogram_new(18);
  for (int i = 0; i < 1000000; i++)
    ib_histogram_add(histogram,
                     (IbSwatch){i % 4 ? g_test_rand_int_range(0, 1 << 24) : 0x123457, 1, 0});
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

static void test_a_long_svg_is_written_in_stretches(void) {
  g_autoptr(IbAnimation) animation = wandering_strokes(30, 300, white);
  g_autofree char *target = g_build_filename(g_get_tmp_dir(), "inbetween-never-written.svg", NULL);
  IbExportJob job = job_for(animation, target, &(int){G_MAXINT});
  g_autoptr(IbSpool) spool = ib_export_write(&job, NULL);
  g_autofree char *text = g_malloc0(ib_spool_size(spool) + 1);
  ib_spool_read(spool, 0, text, ib_spool_size(spool));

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
  g_assert_cmpint(g_remove(draft->path), ==, 0);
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
    GPtrArray *drafts = ib_drafts_new();
    g_ptr_array_add(drafts, picture);
    g_ptr_array_add(drafts, index);
    g_assert_true(ib_draft_append(index, "new", 3, NULL) && ib_draft_append(picture, "", 0, NULL));

    g_assert_cmpint(g_mkdir(picture_path, 0700), ==, 0);
    g_assert_false(ib_drafts_commit(drafts, NULL));
    g_autofree char *text = NULL;
    g_file_get_contents(index_path, &text, NULL, NULL);
    g_assert_cmpstr(text, ==, had_index ? "old" : NULL);

    g_ptr_array_unref(drafts);
    g_remove(index_path);
    g_assert_true(g_rmdir(picture_path) == 0 && g_rmdir(folder) == 0);
  }
}

static void test_the_longest_index_is_known_again(void) {
  g_autoptr(IbTiming) timing = g_new0(IbTiming, 1);
  timing->frames = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(IbFrame)), IB_MAX_FRAMES);
  g_autoptr(IbSheet) sheet = ib_sheet_new((IbRect){0, 0, 3000, 3000});
  g_array_append_vals(sheet->cells, &(IbRect){100000, 100000, 1000, 1000}, 1);
  for (int i = 0; i < IB_MAX_FRAMES; i++)
    g_array_append_vals(sheet->frames, &(IbSheetFrame){0, {1000, 1000, 1000, 1000}}, 1);
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autofree char *path = g_build_filename(folder, "a.png", NULL);
  g_autofree char *index_path = ib_sheet_index_path(path);
  g_autofree char *text = ib_sheet_index(sheet, timing, path, TRUE);
  g_assert_true(g_file_set_contents(index_path, text, -1, NULL));
  g_assert_true(ib_sheet_check_index(path, NULL));
  g_assert_true(g_remove(index_path) == 0 && g_rmdir(folder) == 0);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/export/whole-or-nothing", test_every_format_is_written_whole_or_not_at_all);
  g_test_add_func("/export/packing", test_packed_cells_keep_their_distance);
  g_test_add_func("/export/names", test_a_name_takes_any_format);
  g_test_add_func("/export/flat-color", test_a_flat_color_stays_exact_among_a_million);
  g_test_add_func("/export/numbers", test_numbers);
  g_test_add_func("/export/swell", test_a_swollen_edge_holds_what_pressure_paints);
  g_test_add_func("/export/stretches", test_a_long_svg_is_written_in_stretches);
  g_test_add_func("/export/drafts", test_only_dead_runs_drafts_are_cleared);
  g_test_add_func("/export/two-drafts", test_two_drafts_are_committed_together_or_not_at_all);
  g_test_add_func("/export/longest-index", test_the_longest_index_is_known_again);
  return g_test_run();
}
