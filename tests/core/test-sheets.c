/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Telling a sprite sheet from an animation, and finding its grid. */

#include "core/image/sheet-grid.h"
#include "tests/core/classifications.h"

static void test_cells_on_layers_point_to_slicing(void) {
  g_autoptr(IbSnapshot) image = ib_snapshot_new(120, 40, babl_format("R'G'B'A u8"));
  for (int i = 0; i < 3; i++)
    add_painted(image, "Pasted Layer", (IbRect){4 + 40 * i, 2, 30 + i, 36}, red);
  assert_ambiguity(image, "Slice Sprite Sheet");
}

/* A strip of four cells, each on a layer. Redrawn sprites grow from one to the next. */
static IbSnapshot *strip_of(const char *tags, gboolean is_redrawn, gboolean has_backdrop) {
  IbSnapshot *image = ib_snapshot_new(160, 40, babl_format("R'G'B'A u8"));
  if (has_backdrop)
    add_painted(image, "Background", image->canvas, white);
  for (int i = 0; i < 4; i++) {
    g_autofree char *name = g_strdup_printf("coin %d %s", i + 1, tags);
    add_painted(image, name, (IbRect){4 + 40 * i, 3 + i % 2, 30 + i * is_redrawn, 32}, red);
  }
  return image;
}

static void test_a_sheet_in_layers_is_refused_unless_it_may_travel(void) {
  static const struct {
    const char *tags;
    gboolean is_redrawn, has_backdrop;
    const char *roles, *doubt;
  } cases[] = {{"", TRUE, FALSE, "SSSS", NULL},          {"", TRUE, TRUE, "SKKKK", "Slice"},
               {"", FALSE, FALSE, "KKKK", "Slice"},      {"", FALSE, TRUE, "SKKKK", "Slice"},
               {"(80ms)", TRUE, FALSE, "KKKK", "Slice"}, {"(key)", TRUE, FALSE, "KKKK", NULL}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image =
        strip_of(cases[i].tags, cases[i].is_redrawn, cases[i].has_backdrop);
    assert_roles(image, IB_KEYS_AUTO, cases[i].roles);
    assert_ambiguity(image, cases[i].doubt);
  }
}

static void test_a_copied_row_of_cells_does_not_travel(void) {
  g_autoptr(IbSnapshot) image = ib_snapshot_new(120, 80, babl_format("R'G'B'A u8"));
  for (int row = 0; row < 2; row++) {
    IbLayer *layer = add_layer(image, row ? "walk copy" : "walk");
    for (int i = 0; i < 3; i++)
      blot(layer, (IbRect){6 + 40 * i, 4 + 40 * row, 26 + i, 30}, red);
  }
  g_assert_true(refusal_says(image, "Slice Sprite Sheet"));
}

static void test_a_strip_that_is_only_begun_warns_and_a_banner_does_not(void) {
  for (int step = 32; step <= 232; step += 200) {
    g_autoptr(IbSnapshot) image = ib_snapshot_new(640, 32, babl_format("R'G'B'A u8"));
    add_painted(image, "Background", image->canvas, white);
    for (int i = 0; i < 3; i++) {
      g_autofree char *name = g_strdup_printf("Frame%d", i + 1);
      add_painted(image, name, (IbRect){10 + step * i, 2, 12, 28}, red);
    }
    assert_ambiguity(image, step == 32 ? "Slice" : NULL);
  }
}

static void test_keys_that_pile_up_are_no_sheet(void) {
  static const IbRect places[] = {{0, 0, 60, 60},      {100, 250, 200, 60}, {90, 270, 220, 40},
                                  {100, 150, 200, 50}, {100, 160, 200, 55}, {10, 120, 380, 130}};
  g_autoptr(IbSnapshot) image = new_image();
  for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *name = g_strdup_printf("title %d (200ms)", (int)i + 1);
    add_painted(image, name, places[i], red);
  }
  assert_ambiguity(image, NULL);
}

static void test_cells_of_several_layers_point_to_slicing(void) {
  g_autoptr(IbSnapshot) image = ib_snapshot_new(120, 40, babl_format("R'G'B'A u8"));
  for (int i = 0; i < 6; i++) {
    g_autofree char *name = g_strdup_printf(i < 3 ? "pot %d" : "steam %d", i % 3 + 1);
    add_painted(image, name, (IbRect){4 + 40 * (i % 3), 2, 30 + i % 3, i < 3 ? 36 : 9},
                i < 3 ? red : blue);
  }
  assert_ambiguity(image, "^“pot 1”[^\n]*Slice Sprite Sheet");
}

static void test_a_sheets_grid_is_found(void) {
  for (int round = 0; round < 40; round++) {
    int width = g_test_rand_int_range(16, 50), height = g_test_rand_int_range(16, 50),
        columns = g_test_rand_int_range(2, 9), rows = g_test_rand_int_range(1, 5);
    g_autoptr(IbSnapshot) image = new_image();
    IbLayer *layer = add_layer(image, "sheet");
    for (int i = 0; i < columns * rows; i++)
      blot(layer,
           (IbRect){i % columns * width + g_test_rand_int_range(0, 4),
                    i / columns * height + g_test_rand_int_range(0, 4), width - 4, height - 4},
           red);
    g_autoptr(IbSheetGrid) grid =
        ib_sheet_grid_new(layer->picture.pixels, (IbRect){0, 0, columns * width, rows * height});
    int found[2] = {0};
    ib_sheet_grid_find_cell_size(grid, &found[0], &found[1]);
    g_assert_cmpint(found[0], ==, width);
    g_assert_cmpint(found[1], ==, height);
  }
}

/* The sprites end in a thin tail, which a short step could cut off at little cost. */
static void test_a_sheet_with_spare_room_gains_no_row_of_slivers(void) {
  for (int round = 0; round < 20; round++) {
    int side = g_test_rand_int_range(50, 70);
    g_autoptr(IbSnapshot) image = new_image();
    IbLayer *layer = add_layer(image, "sheet");
    for (int i = 0; i < 5; i++) {
      blot(layer, (IbRect){i * side + 1, 2, side - 14, 50}, red);
      blot(layer, (IbRect){i * side + 1, 30, side - 2, 2}, red);
    }
    g_autoptr(IbSheetGrid) grid = ib_sheet_grid_new(layer->picture.pixels, (IbRect){0, 0, 397, 60});
    int found[2] = {0};
    ib_sheet_grid_find_cell_size(grid, &found[0], &found[1]);
    g_assert_cmpint(found[0], ==, side);
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/sheets/cells-on-layers", test_cells_on_layers_point_to_slicing);
  g_test_add_func("/sheets/sheet-in-layers",
                  test_a_sheet_in_layers_is_refused_unless_it_may_travel);
  g_test_add_func("/sheets/copied-row", test_a_copied_row_of_cells_does_not_travel);
  g_test_add_func("/sheets/begun-strip",
                  test_a_strip_that_is_only_begun_warns_and_a_banner_does_not);
  g_test_add_func("/sheets/piled-keys", test_keys_that_pile_up_are_no_sheet);
  g_test_add_func("/sheets/cells-in-parts", test_cells_of_several_layers_point_to_slicing);
  g_test_add_func("/sheets/sheet-grid", test_a_sheets_grid_is_found);
  g_test_add_func("/sheets/spare-room", test_a_sheet_with_spare_room_gains_no_row_of_slivers);
  return g_test_run();
}
