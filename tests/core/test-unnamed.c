/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/classifications.h"

/* A head, a body and legs, in paths with those names. */
static void add_man(IbSnapshot *image, float x, const char *head, const char *body,
                    const char *legs) {
  add_path(image, head, circle(P(x, 50), 20));
  add_path(image, body, OPEN(P(x, 70), P(x, 150)));
  add_path(image, legs, OPEN(P(x - 20, 220), P(x, 150), P(x + 20, 220)));
}

static void test_files_are_told_apart_by_names_or_shapes(void) {
  static const char *const cases[][7] = {
      {"h", "b", "l", "h #1", "b #1", "l #1", "0/h, 0/b, 0/l, 1/h, 1/b, 1/l"},
      {"h", "P", "P #1", "h #1", "P #2", "P #3", "0/h, 0/p, 0/p, 1/h, 1/p, 1/p"},
      {"P", "P #1", "P #2", "P #3", "P #4", "P #5", "0, 0, 0, 1, 1, 1"},
      {"circle1", "path2", "path3", "circle6", "path7", "path8", "0, 0, 0, 1, 1, 1"},
      {"a", "b", "c", "d (key)", "e", "f", "0, 0, 0, 1, 1, 1"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_man(image, 100, cases[i][0], cases[i][1], cases[i][2]);
    add_man(image, 300, cases[i][3], cases[i][4], cases[i][5]);
    assert_owners(image, cases[i][6]);
    assert_ambiguity(image, NULL);
  }
}

static void test_unlike_paths_as_keys_warn(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_man(image, 100, "a", "b", "c");
  add_man(image, 300, "d", "e", "f");
  assert_owners(image, "0, 1, 2, 3, 4, 5");
  assert_ambiguity(image, "“\\(key\\)”");
}

static void test_paths_go_to_the_layer_made_before_them(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_layer(image, "x")->item.tattoo = 1;
  add_layer(image, "y")->item.tattoo = 4;
  for (guint i = 0; i < 5; i++)
    add_path(image, "Unnamed", bar(10 * i))->item.tattoo = i + (i < 2 ? 2 : 3);
  assert_owners(image, "x, x, y, y, y");
}

static void test_moved_copies_of_paths_go_to_the_copied_layer(void) {
  g_autoptr(IbSnapshot) image = new_image();
  draw_man(add_layer(image, "Layer"), 100, 0);
  draw_man(add_layer(image, "Layer copy"), 100, 0);
  add_path(image, "body", OPEN(P(100, 100), P(100, 220)));
  add_path(image, "body copy", OPEN(P(300, 100), P(300, 220)));
  add_path(image, "arms", OPEN(P(65, 132), P(135, 132)));
  add_path(image, "arms copy", OPEN(P(265, 132), P(335, 132)));
  assert_owners(image, "Layer, Layer copy, Layer, Layer copy");
}

static void test_leftover_paths_do_not_displace_lookalikes(void) {
  g_autoptr(IbSnapshot) image = new_image();
  draw_man(add_layer(image, "stand"), 100, 0);
  draw_man(add_layer(image, "wave"), 300, 20);
  add_path(image, "Selection", circle(P(100, 160), 80));
  add_path(image, "Selection #1", circle(P(300, 160), 80));
  assert_owners(image, "-, -");
  assert_roles(image, IB_KEYS_AUTO, "KK");
}

static void test_ink_that_all_paths_have_left_styles_them(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "a", (IbRect){100, 20, 200, 6}, red);
  add_painted(image, "b", (IbRect){100, 20, 200, 6}, red);
  add_path(image, "a", bar(100));
  add_path(image, "b", bar(300));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  assert_near(total_alpha(frame), 200 * 6, 30);
  assert_near(ib_color_distance(color_at(frame, 200, 200), red), 0, 0.01);
  g_assert_true(has_warning(animation, "left its ink"));
}

static void test_two_arms_are_pieces_and_two_bodies_are_keys(void) {
  for (int are_pieces = FALSE; are_pieces <= TRUE; are_pieces++) {
    g_autoptr(IbSnapshot) image = new_image();
    add_painted(image, "limb", (IbRect){100, 190, are_pieces ? 100 : 200, 20}, red);
    add_painted(image, "limb copy", (IbRect){200, 190, 100, 20}, red);
    add_path(image, "bones", OPEN(P(100, 200), P(200, 200), P(300, 200)));
    add_path(image, "bones copy", OPEN(P(100, 200), P(200, 200), P(200, 300)));
    assert_owners(image, are_pieces ? "0/bones, 1/bones" : "limb/bones, limb copy/bones");
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/unnamed/files-are-told-apart-by-names-or-shapes",
                  test_files_are_told_apart_by_names_or_shapes);
  g_test_add_func("/unnamed/unlike-paths-as-keys-warn", test_unlike_paths_as_keys_warn);
  g_test_add_func("/unnamed/paths-go-to-the-layer-made-before-them",
                  test_paths_go_to_the_layer_made_before_them);
  g_test_add_func("/unnamed/moved-copies-of-paths-go-to-the-copied-layer",
                  test_moved_copies_of_paths_go_to_the_copied_layer);
  g_test_add_func("/unnamed/leftover-paths-do-not-displace-lookalikes",
                  test_leftover_paths_do_not_displace_lookalikes);
  g_test_add_func("/unnamed/ink-that-all-paths-have-left-styles-them",
                  test_ink_that_all_paths_have_left_styles_them);
  g_test_add_func("/unnamed/two-arms-are-pieces-and-two-bodies-are-keys",
                  test_two_arms_are_pieces_and_two_bodies_are_keys);
  return g_test_run();
}
