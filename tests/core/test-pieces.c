/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/flat-figures.h"

/* Cut-outs whose pieces overlap. */

/* The hand has no bone, and lies wholly on the thigh. A tail passes behind it. */
static IbSnapshot *cut_out(void) {
  IbSnapshot *image = new_image();
  add_painted(image, "tail", (IbRect){170, 200, 120, 12}, white);
  add_painted(image, "torso", (IbRect){120, 60, 64, 156}, red);
  add_painted(image, "hat", (IbRect){120, 30, 64, 32}, white);
  add_painted(image, "thigh", (IbRect){180, 190, 44, 120}, green);
  add_painted(image, "sleeve", (IbRect){190, 70, 20, 140}, blue);
  add_painted(image, "hand", (IbRect){188, 205, 24, 24}, ink);
  IbCurve *spine = OPEN(P(150, 200), P(150, 70)), *leg = OPEN(P(202, 196), P(202, 300));
  add_path(image, "bones", copied(spine), OPEN(P(200, 75), P(200, 140), P(200, 205)), copied(leg));
  add_path(image, "bones copy", spine, OPEN(P(200, 75), P(265, 75), P(330, 75)), leg);
  return image;
}

static void test_pieces_follow_their_own_limbs(void) {
  g_autoptr(IbSnapshot) image = cut_out();
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 1);
  assert_color(color_at(frame, 342, 75), ink);
  assert_color(color_at(frame, 200, 217), green);
  assert_color(color_at(frame, 280, 206), white);
  /* The leg starts at the tip of the arm, but does not hang from it. */
  assert_at(bone_at(animation, 0.5, 3).head, P(202, 196), 0.01);
}

/* The figure has floating hands and no arms, whose bones start on the torso. */
static void test_a_torso_does_not_follow_bones_that_have_no_art(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "torso", (IbRect){160, 100, 80, 140}, red);
  add_painted(image, "hand", (IbRect){275, 185, 50, 50}, blue);
  add_path(image, "bones", OPEN(P(200, 235), P(200, 100)),
           OPEN(P(218, 120), P(262, 160), P(305, 215)));
  add_path(image, "bones copy", OPEN(P(200, 235), P(200, 100)),
           OPEN(P(218, 120), P(262, 80), P(305, 25)));
  g_autoptr(IbPixels) frame = last_frame(image);
  g_assert_cmpuint(count_color(frame, (IbRect){160, 100, 80, 140}, red), ==, 80 * 140);
  assert_color(color_at(frame, 303, 28), blue);
}

static void test_the_document_attaches_a_piece(void) {
  g_autoptr(IbSnapshot) image = cut_out();
  set_document(image, "'pieces': [{'layer': 'hand', 'bone': {'stroke': 2, 'anchor': 0}}]");
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 342, 75), none);
  assert_color(color_at(frame, 200, 217), ink);
}

/* The arm hangs over the leg, which holds its bones too. */
static void test_attaching_a_piece_gives_its_bones_to_no_other(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "leg", (IbRect){170, 130, 60, 250}, green);
  add_painted(image, "torso", (IbRect){160, 30, 80, 110}, red);
  add_painted(image, "arm", (IbRect){208, 100, 20, 170}, blue);
  IbCurve *spine = OPEN(P(200, 135), P(200, 35)),
          *leg = OPEN(P(195, 140), P(195, 260), P(195, 375));
  add_path(image, "bones", copied(spine), copied(leg), OPEN(P(218, 105), P(218, 185), P(218, 265)));
  add_path(image, "bones copy", spine, leg, OPEN(P(218, 105), P(298, 105), P(378, 105)));
  set_document(image, "'pieces': [{'layer': 'arm', 'bone': {'stroke': 0, 'anchor': 0}}]");
  g_autoptr(IbPixels) frame = last_frame(image);
  g_assert_cmpuint(count_color(frame, (IbRect){245, 0, 155, 400}, none), ==, 155 * 400);
  assert_color(color_at(frame, 218, 250), blue);
}

/* The near glove covers the end of the far forearm, and the far glove that of the near one. */
static void test_gloves_that_overlap_go_with_their_own_arms(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "far arm", (IbRect){176, 130, 20, 170}, white);
  add_painted(image, "far cuff", (IbRect){178, 124, 36, 14}, ink);
  add_painted(image, "far glove", (IbRect){165, 70, 60, 56}, red);
  add_painted(image, "near arm", (IbRect){204, 130, 20, 170}, white);
  add_painted(image, "near cuff", (IbRect){186, 124, 36, 14}, green);
  add_painted(image, "near glove", (IbRect){175, 70, 60, 56}, blue);
  IbCurve *far = OPEN(P(186, 295), P(186, 200), P(198, 95));
  IbCurve *near = OPEN(P(214, 295), P(214, 200), P(202, 95));
  add_path(image, "bones", copied(far), copied(near));
  add_path(image, "bones copy", moved(far, P(186, 295), heading(1, -45), P(0, 0)),
           moved(near, P(214, 295), heading(1, 45), P(0, 0)));
  g_autoptr(IbPixels) frame = last_frame(image);
  const IbColor colors[] = {ink, red, green, blue};
  for (int i = 0; i < 4; i++)
    g_assert_cmpuint(count_color(frame, (IbRect){i < 2 ? 0 : 200, 0, 200, 400}, colors[i]), >, 300);
}

/* The bones cut across the curve of the arm, so that little of them lies on it. */
static void test_a_curved_arm_bends_at_its_elbow(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "torso", (IbRect){60, 60, 60, 200}, red);
  IbLayer *layer = add_painted(image, "arm", (IbRect){100, 60, 170, 170}, none);
  paint(paint(layer, (IbRect){100, 80, 140, 16}, blue), (IbRect){224, 80, 16, 140}, blue);
  add_path(image, "bones", OPEN(P(90, 255), P(90, 65)), OPEN(P(110, 88), P(225, 95), P(210, 215)));
  add_path(image, "bones copy", OPEN(P(90, 255), P(90, 65)),
           OPEN(P(110, 88), P(225, 95), P(345, 110)));
  g_autoptr(IbPixels) frame = last_frame(image);
  g_assert_cmpuint(count_color(frame, (IbRect){200, 140, 60, 100}, blue), ==, 0);
  assert_color(color_at(frame, 150, 88), blue);
}

/* One layer shows the whole figure. A shirt with sleeves and a watch lie on it. */
static void test_clothes_follow_the_drawing_under_them(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "figure", (IbRect){20, 100, 360, 280}, none);
  paint(paint(layer, (IbRect){170, 100, 60, 280}, red), (IbRect){20, 110, 360, 20}, red);
  layer = add_painted(image, "shirt", (IbRect){90, 100, 220, 120}, none);
  paint(paint(layer, (IbRect){168, 100, 64, 120}, blue), (IbRect){90, 108, 220, 24}, blue);
  add_painted(image, "watch", (IbRect){340, 108, 10, 24}, green);
  IbCurve *spine = OPEN(P(200, 370), P(200, 240), P(200, 105));
  IbCurve *left = OPEN(P(175, 120), P(95, 120), P(25, 120));
  add_path(image, "bones", copied(spine), copied(left),
           OPEN(P(225, 120), P(305, 120), P(375, 120)));
  add_path(image, "bones copy", spine, left, OPEN(P(225, 120), P(273, 184), P(315, 240)));
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 261, 168), blue);
  assert_color(color_at(frame, 297, 216), green);
  assert_color(color_at(frame, 290, 120), none);
}

/* Most of the blade is far from every bone, and no further from the thick trunk than from the arm.
 */
static void test_a_sword_goes_with_the_hand_that_holds_it(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "arm", (IbRect){122, 110, 16, 130}, blue);
  add_painted(image, "sword", (IbRect){110, 226, 280, 10}, green);
  add_painted(image, "torso", (IbRect){50, 100, 66, 160}, red);
  add_path(image, "bones", OPEN(P(83, 255), P(83, 105)), OPEN(P(130, 115), P(130, 235)));
  add_path(image, "bones copy", OPEN(P(83, 255), P(83, 105)), OPEN(P(130, 115), P(250, 115)));
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 246, 30), green);
}

/* The staff is at the far end of the stack from the hand, and stands on the foot. */
static void test_a_prop_goes_with_its_hand_from_anywhere_in_the_stack(void) {
  for (int is_on_top = 0; is_on_top < 2; is_on_top++) {
    g_autoptr(IbSnapshot) image = new_image();
    static const char *const names[] = {"staff", "leg", "head", "torso", "arm"};
    const IbRect rects[] = {{226, 60, 8, 320},
                            {110, 240, 126, 140},
                            {95, 40, 50, 62},
                            {87, 100, 66, 150},
                            {145, 110, 95, 20}};
    for (int k = 0; k < 5; k++) {
      int i = is_on_top ? 4 - k : k;
      IbLayer *layer = add_painted(image, names[i], rects[i], i == 0 ? green : red);
      if (i == 1)
        paint(layer, (IbRect){140, 240, 96, 120}, none);
    }
    IbCurve *spine = OPEN(P(120, 240), P(120, 105), P(120, 50)),
            *leg = OPEN(P(125, 245), P(125, 370), P(225, 370));
    add_path(image, "bones", copied(spine), OPEN(P(150, 120), P(232, 120)), copied(leg));
    add_path(image, "bones copy", spine, OPEN(P(150, 120), P(150, 38)), leg);
    g_autoptr(IbPixels) frame = last_frame(image);
    assert_color(color_at(frame, 350, 40), green);
  }
}

static void test_a_flat_body_is_not_held_by_the_head_on_the_next_layer(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "body", ib_rect_union(BODY, ARM), none);
  paint(paint(layer, BODY, red), ARM, blue);
  add_painted(image, "head", (IbRect){120, 40, 60, 70}, green);
  add_path(image, "bones", OPEN(P(150, 290), P(150, 105), P(150, 45)), HANGING);
  add_path(image, "bones copy", OPEN(P(150, 290), P(150, 105), P(120, 53)), RAISED);
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 105, 295), red);
  assert_color(color_at(frame, 350, 112), blue);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/pieces/own-limbs", test_pieces_follow_their_own_limbs);
  g_test_add_func("/pieces/no-art", test_a_torso_does_not_follow_bones_that_have_no_art);
  g_test_add_func("/pieces/attached", test_the_document_attaches_a_piece);
  g_test_add_func("/pieces/attached-alone", test_attaching_a_piece_gives_its_bones_to_no_other);
  g_test_add_func("/pieces/gloves", test_gloves_that_overlap_go_with_their_own_arms);
  g_test_add_func("/pieces/curved-arm", test_a_curved_arm_bends_at_its_elbow);
  g_test_add_func("/pieces/clothes", test_clothes_follow_the_drawing_under_them);
  g_test_add_func("/pieces/sword", test_a_sword_goes_with_the_hand_that_holds_it);
  g_test_add_func("/pieces/prop", test_a_prop_goes_with_its_hand_from_anywhere_in_the_stack);
  g_test_add_func("/pieces/head-on-a-flat-body",
                  test_a_flat_body_is_not_held_by_the_head_on_the_next_layer);
  return g_test_run();
}
