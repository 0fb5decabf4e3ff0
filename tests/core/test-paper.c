/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/image/matting.h"
#include "tests/core/classifications.h"
#include "tests/core/paint.h"

static const IbRect canvas = {0, 0, 400, 400};

/* Grainy, and darker by the share `vignette` in the corners. */
static IbLayer *add_sheet(IbSnapshot *image, const char *name, IbRect rect, float vignette) {
  IbLayer *layer = add_painted(image, name, rect, white);
  for (int y = 0; y < rect.height; y++)
    for (int x = 0; x < rect.width; x++) {
      IbPoint from_middle = P(2.0f * x / rect.width - 1, 2.0f * y / rect.height - 1);
      float far = powf(ib_distance(from_middle, P(0, 0)), 4) / 4;
      float grey = 0.75f * (1 - vignette * far) * random_between(0.96f, 1.04f);
      ib_pixels_set(layer->picture.pixels, rect.x + x, rect.y + y, 1,
                    &(IbColor){grey, grey, grey, 1});
    }
  return layer;
}

static IbPixels *lift(const IbLayer *layer) {
  g_autoptr(IbPaper) paper = ib_paper_find(layer->picture.pixels, canvas);
  g_assert_nonnull(paper);
  return ib_matte_from_paper(layer->picture.pixels, paper);
}

static void test_shading_dust_and_halo_are_left_behind(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_sheet(image, "scan", canvas, 0.7f);
  blot(blot(layer, (IbRect){100, 198, 200, 8}, white), (IbRect){100, 200, 200, 4}, black);
  g_autoptr(IbPixels) marks = lift(blot(layer, (IbRect){50, 50, 2, 1}, black));
  g_assert_true(ib_rect_covers((IbRect){99, 199, 202, 6}, marks->rect));
  assert_near(total_alpha(marks), 800, 20);
}

static void test_pale_paint_is_a_mark(void) {
  g_autoptr(IbSnapshot) image = new_image();
  g_autoptr(IbPixels) marks =
      lift(blot(add_sheet(image, "sky", canvas, 0), (IbRect){100, 100, 40, 40}, white));
  assert_near(total_alpha(marks), 1600, 30);
}

static void test_small_scans_have_paper_and_a_moved_card_has_none(void) {
  g_autoptr(IbSnapshot) scans = new_image(), cards = new_image();
  for (int k = 0; k < 2; k++) {
    draw_man(add_sheet(scans, "scan", (IbRect){50, 50, 300, 250}, 0.2f), 100 + 150 * k, 0);
    draw_man(add_painted(cards, "card", (IbRect){50 + 9 * k, 50, 300, 250}, white), 100 + 9 * k, 0);
  }
  const IbTrackArt *lifted = lead_art(scans, NULL), *whole = lead_art(cards, NULL);
  g_assert_nonnull(ib_art_key(lifted, 1)->paper.pixels);
  g_assert_true(!ib_art_key(whole, 1)->paper.pixels && whole->papers->len == 0);
}

static void test_multiply_counts_only_over_a_still(void) {
  for (int has_ground = FALSE; has_ground <= TRUE; has_ground++) {
    g_autoptr(IbSnapshot) image = new_image();
    if (has_ground)
      add_painted(image, "Background", canvas, red);
    for (int k = 0; k < 2; k++)
      draw_man(add_painted(image, "scan", canvas, white), 100 + 200 * k, 0)->picture.blend =
          in_mode(IB_MODE_MULTIPLY);
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    g_autoptr(IbPixels) frame = render(animation, 0.5);
    assert_near(ib_color_distance(color_at(frame, 9, 9), has_ground ? red : white), 0, 0.01);
    assert_near(ib_color_distance(color_at(frame, 200, 200), black), 0, 0.01);
  }
}

static void test_children_are_cels_if_their_names_recur(void) {
  static const char *const second[] = {"arm #1", "wing"};
  for (int i = 0; i < 2; i++) {
    g_autoptr(IbSnapshot) image = new_image();
    for (int k = 0; k < 2; k++) {
      IbLayer *group = draw_man(add_layer(image, "pose"), 100 + 200 * k, 0);
      ib_layer_make_group(group);
      draw_man(ib_snapshot_add_layer(image, group, 900 + k, k ? second[i] : "arm"), 100 + 200 * k,
               0);
    }
    const IbTrackArt *art = lead_art(image, NULL);
    g_assert_cmpstr(g_quark_to_string(g_array_index(ib_art_key(art, 1)->cels, IbCel, 0).part), ==,
                    i == 0 ? "arm" : NULL);
  }
}

static void test_paper_under_strokes_blends_when_it_changes(void) {
  g_autoptr(IbSnapshot) image = new_image();
  const IbColor skies[] = {white, green, green};
  const char *const names[] = {"a", "b", "c"};
  for (int k = 0; k < 3; k++) {
    paint_on(image, add_painted(image, names[k], canvas, skies[k]), ball, AT(100 + 100 * k, 200),
             TRUE);
    add_path(image, names[k], circle(P(100 + 100 * k, 200), 20));
  }
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(ib_art_key(lead_of(animation), 1)->draws_strokes);
  for (int half = 1; half < 4; half++) {
    g_autoptr(IbPixels) frame = render(animation, half / 2.0);
    IbColor sky = half == 1 ? ib_color_mix(white, green, 0.5f) : green;
    assert_near(ib_color_distance(color_at(frame, 100, 200), sky), 0, 0.01);
    assert_near(ib_color_distance(color_at(frame, 100 + 50 * half, 200), blue), 0, 0.01);
  }
}

static void test_a_key_inked_on_transparency_has_the_paper_before(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layers[] = {add_painted(image, "a", canvas, white),
                       add_painted(image, "b", canvas, green), add_layer(image, "c")};
  for (int k = 0; k < 3; k++) {
    paint_on(image, layers[k], ball, AT(100 + 100 * k, 200), TRUE);
    add_path(image, layers[k]->item.name, circle(P(100 + 100 * k, 200), 20));
  }
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 2);
  assert_near(ib_color_distance(color_at(frame, 20, 20), green), 0, 0.01);
  g_assert_cmpuint(ib_plan_stills(animation->plan)->behind->len, ==, 1);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/paper/shading-dust-and-halo-are-left-behind",
                  test_shading_dust_and_halo_are_left_behind);
  g_test_add_func("/paper/pale-paint-is-a-mark", test_pale_paint_is_a_mark);
  g_test_add_func("/paper/small-scans-have-paper-and-a-moved-card-has-none",
                  test_small_scans_have_paper_and_a_moved_card_has_none);
  g_test_add_func("/paper/multiply-counts-only-over-a-still",
                  test_multiply_counts_only_over_a_still);
  g_test_add_func("/paper/children-are-cels-if-their-names-recur",
                  test_children_are_cels_if_their_names_recur);
  g_test_add_func("/paper/paper-under-strokes-blends-when-it-changes",
                  test_paper_under_strokes_blends_when_it_changes);
  g_test_add_func("/paper/a-key-inked-on-transparency-has-the-paper-before",
                  test_a_key_inked_on_transparency_has_the_paper_before);
  return g_test_run();
}
