/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/flat-figures.h"

/* Poses that do and do not scale a figure or turn it round. */

/* The hand rests on the start of the spine, which does not hang from it for that. */
static void test_lifting_a_hand_off_the_belly_is_no_turn(void) {
  g_autoptr(IbSnapshot) image = new_image();
  paint(add_painted(image, "a", (IbRect){130, 40, 60, 260}, red), (IbRect){170, 45, 20, 20}, blue);
  add_bones(image, "a", OPEN(P(155, 250), P(155, 110), P(150, 50)),
            OPEN(P(190, 125), P(222, 188), P(160, 238)),
            OPEN(P(130, 130), P(132, 190), P(135, 260)));
  add_pose(image, "b", OPEN(P(155, 250), P(155, 110), P(150, 50)),
           OPEN(P(190, 125), P(248, 84), P(275, 9)), OPEN(P(130, 130), P(81, 96), P(57, 30)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 1);
  assert_color(color_at(frame, 176, 52), blue);
}

static void test_a_squashed_key_widens_through_the_gap(void) {
  g_autoptr(IbSnapshot) image = new_image();
  paint(add_painted(image, "a", (IbRect){150, 100, 100, 200}, red), (IbRect){160, 110, 30, 40},
        blue);
  add_bones(image, "a", OPEN(P(200, 300), P(200, 200), P(200, 100)));
  paint(add_painted(image, "b", (IbRect){140, 130, 120, 170}, red), (IbRect){152, 139, 36, 34},
        blue);
  add_bones(image, "b", OPEN(P(200, 300), P(200, 215), P(200, 130)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int i = 0; i <= 10; i++) {
    g_autoptr(IbPixels) frame = render(animation, i / 10.0);
    assert_near(count_color(frame, (IbRect){100, 280, 200, 1}, red), 100 + 2 * i, 3);
  }
}

static void test_swinging_both_arms_is_no_turn(void) {
  g_autoptr(IbSnapshot) image = new_image();
  paint(add_painted(image, "a", (IbRect){130, 40, 60, 260}, red), (IbRect){170, 270, 20, 20}, blue);
  for (int key = 0; key < 2; key++) {
    IbPoint way = heading(40, key ? 15 : 155), neck = P(150, 110);
    IbCurve *limb = OPEN(neck, ib_add(neck, way), ib_step(neck, way, 2));
    IbCurve *spine = OPEN(P(150, 290), neck, P(150, 45));
    if (key)
      add_pose(image, "b", spine, copied(limb), limb);
    else
      add_bones(image, "a", spine, copied(limb), limb);
  }
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 1);
  assert_color(color_at(frame, 180, 280), blue);
}

static void test_a_squash_is_no_scale(void) {
  g_autoptr(IbSnapshot) image = flat_figure(PLAIN);
  add_pose(image, "b", OPEN(P(150, 290), P(150, 182)),
           OPEN(P(210, 183.2), P(210, 230), P(210, 278)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 1);
  assert_color(color_at(frame, 102, 240), red);
  assert_color(color_at(frame, 150, 160), none);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/girth/lifting-a-hand-off-the-belly-is-no-turn",
                  test_lifting_a_hand_off_the_belly_is_no_turn);
  g_test_add_func("/girth/a-squashed-key-widens-through-the-gap",
                  test_a_squashed_key_widens_through_the_gap);
  g_test_add_func("/girth/swing", test_swinging_both_arms_is_no_turn);
  g_test_add_func("/girth/squash", test_a_squash_is_no_scale);
  return g_test_run();
}
