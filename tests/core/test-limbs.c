/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/figures.h"

/* Flat drawings whose limbs lie against the body, and cut-outs whose pieces overlap. */

static const IbColor none = {0}, ink = {0, 0, 0, 1};

#define SPINE OPEN(P(150, 290), P(150, 110))
#define HANGING OPEN(P(210, 112), P(210, 190), P(210, 270))
#define RAISED OPEN(P(210, 112), P(288, 112), P(368, 112))
#define BODY ((IbRect){100, 100, 104, 200})
#define ARM ((IbRect){198, 100, 24, 180})

typedef enum {
  PLAIN,
  OUTLINED,
  LINES
} Manner;

static void draw_shape(IbLayer *layer, IbRect rect, IbColor color, Manner manner) {
  paint(layer, rect, manner == PLAIN ? color : ink);
  paint(layer, ib_rect_grow(rect, -2), manner == LINES ? none : color);
}

static IbSnapshot *flat_figure(Manner manner) {
  IbSnapshot *image = new_image();
  IbLayer *layer = add_painted(image, "a", ib_rect_union(BODY, ARM), none);
  draw_shape(layer, BODY, red, manner);
  draw_shape(layer, ARM, blue, manner);
  add_bones(image, "a", SPINE, HANGING);
  return image;
}

static IbPixels *last_frame(IbSnapshot *image) {
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
  return render(animation, 1);
}

/* The colour of the last opaque pixel of a row, left of x = 250. */
static IbColor edge_color(const IbPixels *frame, int y, int *x) {
  for (*x = 250; *x > 0 && color_at(frame, *x, y).a < 0.9f;)
    --*x;
  return color_at(frame, *x, y);
}

static void test_a_limb_lifts_off_and_the_body_stays_whole(void) {
  for (Manner manner = PLAIN; manner <= LINES; manner++) {
    g_autoptr(IbSnapshot) image = flat_figure(manner);
    add_pose(image, "b", SPINE, RAISED);
    g_autoptr(IbPixels) frame = last_frame(image);
    for (int y = 160, x; y < 295; y++) {
      g_assert_cmpfloat(ib_color_distance(edge_color(frame, y, &x), manner == PLAIN ? red : ink), <,
                        0.25);
      assert_near(x, 201, 6);
      assert_color(color_at(frame, 192, y), manner == LINES ? none : red);
    }
    for (int x = 260; x < 370; x++) {
      assert_color(color_at(frame, x, 112), manner == LINES ? none : blue);
      assert_color(color_at(frame, x, 122), manner == PLAIN ? blue : ink);
      assert_color(color_at(frame, x, 127), none);
    }
  }
}

/* The hand rests on a skirt, and there is a gap between the arm and the waist. */
static void test_no_strip_is_left_beyond_a_gap(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", (IbRect){100, 100, 130, 200}, red);
  paint(paint(layer, (IbRect){188, 130, 42, 110}, none), (IbRect){198, 130, 24, 150}, blue);
  add_bones(image, "a", SPINE, HANGING);
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbPixels) frame = last_frame(image);
  for (int x = 190; x < 230; x++)
    assert_color(color_at(frame, x, 190), none);
  assert_color(color_at(frame, 210, 265), red);
}

static void test_cutting_changes_no_pixel_of_the_rest_pose(void) {
  g_autoptr(IbSnapshot) image = flat_figure(OUTLINED);
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0);
  const IbPixels *art = ((IbLayer *)layer_called(image, "a"))->picture.pixels;
  g_assert_cmpint(most_changed(frame, art, art->rect), ==, 0);
}

static void test_a_limb_of_line_art_hides_the_lines_behind_it(void) {
  g_autoptr(IbSnapshot) image = flat_figure(LINES);
  paint((IbLayer *)layer_called(image, "a"), (IbRect){160, 150, 2, 100}, ink);
  add_pose(image, "b", SPINE, OPEN(P(210, 112), P(210, 190), P(130, 190)));
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 160, 190), none);
  assert_color(color_at(frame, 160, 230), ink);
}

static void test_faint_lines_enclose_a_limb(void) {
  g_autoptr(IbSnapshot) image = new_image();
  IbLayer *layer = add_painted(image, "a", ib_rect_union(BODY, ARM), none);
  const IbRect shapes[] = {BODY, ARM};
  for (int i = 0; i < 2; i++)
    paint(paint(layer, shapes[i], ib_color_scale(ink, 0.4f)), ib_rect_grow(shapes[i], -2), none);
  paint(layer, (IbRect){120, 120, 8, 8}, ink);
  add_bones(image, "a", SPINE, HANGING);
  add_pose(image, "b", SPINE, RAISED);
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 320, 122), ib_color_scale(ink, 0.4f));
  float side = 0;
  for (int x = 150; x < 300; x++)
    side += color_at(frame, x, 220).a;
  assert_near(side, 0.8, 0.3);
}

static void test_lines_and_colours_on_two_layers_move_together(void) {
  g_autoptr(IbSnapshot) image = new_image();
  for (Manner manner = PLAIN; manner <= LINES; manner += LINES) {
    IbLayer *layer =
        add_painted(image, manner == PLAIN ? "colours" : "ink", ib_rect_union(BODY, ARM), none);
    draw_shape(layer, BODY, red, manner);
    draw_shape(layer, ARM, blue, manner);
  }
  add_path(image, "bones", SPINE, HANGING);
  add_path(image, "bones copy", SPINE, RAISED);
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 320, 112), blue);
  assert_color(color_at(frame, 320, 122), ink);
  assert_color(color_at(frame, 221, 220), none);
}

static void test_pixel_art_is_cut_with_no_new_colour(void) {
  g_autoptr(IbSnapshot) image = flat_figure(OUTLINED);
  add_pose(image, "b", SPINE, OPEN(P(210, 112), P(265, 167), P(340, 190)));
  IbSettings settings = ib_settings_default();
  settings.pixel_art = TRUE;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  g_autoptr(IbPixels) frame = render(animation, 1);
  for (int i = 0; i < 400 * 400; i++) {
    IbColor color = color_at(frame, i % 400, i / 400);
    float least = MIN(MIN(ib_color_distance(color, red), ib_color_distance(color, blue)),
                      MIN(ib_color_distance(color, ink), color.a));
    g_assert_cmpfloat(least, <, 1e-3);
  }
  assert_color(color_at(frame, 210, 240), none);
}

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

static void test_the_document_attaches_a_piece(void) {
  g_autoptr(IbSnapshot) image = cut_out();
  set_document(image, "'pieces': [{'layer': 'hand', 'bone': {'stroke': 2, 'anchor': 0}}]");
  g_autoptr(IbPixels) frame = last_frame(image);
  assert_color(color_at(frame, 342, 75), none);
  assert_color(color_at(frame, 200, 217), ink);
}

/* Two bones pull one block apart, and no limb can be cut from it, as they are in one chain. */
static void test_a_web_is_warned_of(void) {
  g_autoptr(IbSnapshot) image = new_image();
  add_painted(image, "a", (IbRect){50, 180, 180, 40}, red);
  add_bones(image, "a", OPEN(P(60, 190), P(220, 200), P(60, 210)));
  add_pose(image, "b", OPEN(P(60, 190), P(220, 200), P(370, 260)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(has_warning(animation, "The bones tear or crush the art"));
}

static void test_a_limb_that_is_torn_off_is_warned_of(void) {
  g_autoptr(IbSnapshot) image = flat_figure(PLAIN);
  add_pose(image, "b", SPINE, OPEN(P(260, 112), P(260, 190), P(260, 270)));
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_true(has_warning(animation, "The bones tear or crush the art"));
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
  g_test_add_func("/flat/lift", test_a_limb_lifts_off_and_the_body_stays_whole);
  g_test_add_func("/flat/rest", test_cutting_changes_no_pixel_of_the_rest_pose);
  g_test_add_func("/flat/matte", test_a_limb_of_line_art_hides_the_lines_behind_it);
  g_test_add_func("/flat/two-layers", test_lines_and_colours_on_two_layers_move_together);
  g_test_add_func("/flat/pixel-art", test_pixel_art_is_cut_with_no_new_colour);
  g_test_add_func("/flat/faint", test_faint_lines_enclose_a_limb);
  g_test_add_func("/flat/gap", test_no_strip_is_left_beyond_a_gap);
  g_test_add_func("/flat/web", test_a_web_is_warned_of);
  g_test_add_func("/flat/torn-off", test_a_limb_that_is_torn_off_is_warned_of);
  g_test_add_func("/girth/swing", test_swinging_both_arms_is_no_turn);
  g_test_add_func("/girth/squash", test_a_squash_is_no_scale);
  g_test_add_func("/pieces/own-limbs", test_pieces_follow_their_own_limbs);
  g_test_add_func("/pieces/attached", test_the_document_attaches_a_piece);
  return g_test_run();
}
