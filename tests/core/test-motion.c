/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/art.h"

static IbPoint end_of(const IbLine *line, int end) {
  return line->points[end ? line->n - 1 : 0];
}

static float nearest_end(const IbLine *line, const IbLine *other) {
  return MIN(distance_to(other, end_of(line, 0)), distance_to(other, end_of(line, 1)));
}

static void test_drawing_turns_as_one(void) {
  for (int angle = -170; angle <= 170; angle += 34) {
    g_autoptr(Art) art = angle % 4 ? face(14) : scribbles(8);
    g_autoptr(Art) turned = art_moved(art_copy(art), P(210, 230), TURN(angle), P(0, 0));
    g_autoptr(IbAnimation) animation = ANIMATE(NULL, art_copy(art), art_redrawn(turned, NULL));
    Art *wanted = art_moved(art_copy(art), P(210, 230), TURN(angle * 0.3f), P(0, 0));
    g_assert_cmpfloat(off_art(animation, 0.3, wanted), <, 0.5);
  }
}

/* Each stroke is a part, and if `forced` a forced pair too, as the editor leaves one that it has
 * redrawn. Takes over the art. */
static IbAnimation *animate_parts(Art *first, Art *second, gboolean forced) {
  g_autoptr(IbSnapshot) image = new_image();
  g_autoptr(GString) pairs = g_string_new("'pairs': [");
  add_layer(image, "a");
  add_layer(image, "b");
  for (guint i = 0; i < first->len; i++) {
    g_autofree char *from = g_strdup_printf("a: part %u", i);
    g_autofree char *to = g_strdup_printf("b: part %u", i);
    add_path(image, from, copied(first->pdata[i]));
    add_path(image, to, reversed(copied(second->pdata[i])));
    g_string_append_printf(
        pairs, "%s{'from': {'path': '%s', 'stroke': 0}, 'to': {'path': '%s', 'stroke': 0}}",
        i ? "," : "", from, to);
  }
  if (forced)
    set_document(image, g_string_append_c(pairs, ']')->str);
  g_ptr_array_unref(first);
  g_ptr_array_unref(second);
  return animate(image, NULL);
}

static void assert_parts_turn(Art *(*draw)(float angle)) {
  for (int forced = FALSE; forced <= TRUE; forced++)
    for (int angle = -170; angle <= 170; angle += 34) {
      g_autoptr(IbAnimation) animation = animate_parts(draw(0), draw(angle), forced);
      g_assert_cmpfloat(off_art(animation, 0.5, draw(angle / 2.0f)), <, 0.5);
    }
}

static Art *turned_face(float angle) {
  return art_moved(face(14), MIDDLE, TURN(angle), P(0, 0));
}

static Art *face_in_scenery(float angle) {
  return art_join(turned_face(angle), ART(OPEN(P(0, 390), P(500, 390)), box(400, 300, 480, 390)));
}

static Art *faces_turned_apart(float angle) {
  return art_join(turned_face(angle), art_moved(face(-9), MIDDLE, TURN(-angle), P(350, 0)));
}

static void test_named_parts_turn_as_one(void) {
  assert_parts_turn(turned_face);
}

static void test_named_parts_turn_in_scenery(void) {
  assert_parts_turn(face_in_scenery);
}

static void test_named_parts_turn_by_thing(void) {
  assert_parts_turn(faces_turned_apart);
}

static Art *fish(float angle, float wag) {
  Art *art = ART(ellipse(MIDDLE, 60, 30, 8),
                 CLOSED(P(138, 200), P(100, 172 + wag), P(108, 200 + wag), P(100, 228 + wag)),
                 OPEN(P(180, 170), P(188 + wag / 2, 145), P(218, 170)),
                 OPEN(P(228, 180), P(220, 200), P(228, 220)));
  return art_moved(art, MIDDLE, TURN(angle), P(0, 0));
}

static void test_parts_turn_as_one_while_they_bend(void) {
  for (int forced = FALSE; forced <= TRUE; forced++)
    for (int angle = -130; angle <= 130; angle += 65) {
      g_autoptr(IbAnimation) animation = animate_parts(fish(0, 16), fish(angle, -16), forced);
      g_assert_cmpfloat(off_art(animation, 0.5, fish(angle / 2.0f, 0)), <, 5);
    }
}

/* Their places go a quarter of the way round the middle. */
static Art *three_smiles(float t) {
  Art *art = NO_ART;
  for (int i = 0; i < 3; i++) {
    IbPoint at =
        ib_lerp(ib_step(MIDDLE, TURN(120 * i), 100), ib_step(MIDDLE, TURN(120 * i + 90), 100), t);
    g_ptr_array_add(art, arc(ib_sub(at, P(40, 0)), ib_add(at, P(40, 0)), 15));
  }
  return art;
}

/* A row that bobs up and down is placed as if it had tilted. */
static Art *bobbing_ovals(float t) {
  Art *art = ART(OPEN(P(0, 390), P(400, 390)));
  for (int i = -1; i <= 1; i++)
    g_ptr_array_add(art, ellipse(P(200 + 100 * i, 200 + i * (100 - 200 * t) + 5 * t), 24, 16, 4));
  return art;
}

static Art *bobbing_squares(float t) {
  Art *art = ART(OPEN(P(0, 390), P(400, 390)));
  for (int i = -1; i <= 1; i++) {
    float x = 200 + 100 * i, y = 200 + i * (50 - 100 * t) + 5 * t;
    g_ptr_array_add(art, box(x - 20, y - 20, x + 20, y + 20));
  }
  return art;
}

static void test_parts_that_change_places_stay_upright(void) {
  Art *(*const drawings[])(float) = {three_smiles, bobbing_ovals, bobbing_squares};
  for (gsize i = 0; i < G_N_ELEMENTS(drawings); i++)
    for (int forced = FALSE; forced <= TRUE; forced++) {
      g_autoptr(IbAnimation) animation = animate_parts(drawings[i](0), drawings[i](1), forced);
      g_assert_cmpfloat(off_art(animation, 0.5, drawings[i](0.5f)), <, 0.5);
    }
}

static Art *balls_either_side(float t) {
  return ART(circle(P(100, 100 + 200 * t), 20), circle(MIDDLE, 20),
             circle(P(300, 300 - 200 * t), 20));
}

static void test_balls_pass_a_still_one(void) {
  g_autoptr(IbSnapshot) image = IMAGE(balls_either_side(0), balls_either_side(1));
  set_document(image, "'pairs': ["
                      "{'from': {'path': 'a', 'stroke': 0}, 'to': {'path': 'b', 'stroke': 0}},"
                      "{'from': {'path': 'a', 'stroke': 1}, 'to': {'path': 'b', 'stroke': 1}},"
                      "{'from': {'path': 'a', 'stroke': 2}, 'to': {'path': 'b', 'stroke': 2}}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_cmpfloat(off_art(animation, 0.5, balls_either_side(0.5f)), <, 0.5);
}

static Art *two_faces(float angle, float drop) {
  return art_join(art_moved(face(14), MIDDLE, TURN(angle), P(0, 0)),
                  art_moved(face(-9), MIDDLE, UNTURNED, P(350, drop)));
}

static void test_each_thing_turns_on_its_own(void) {
  for (int angle = 30; angle <= 150; angle += 30) {
    g_autoptr(IbAnimation) animation = ANIMATE(NULL, two_faces(0, 0), two_faces(angle, 80));
    g_assert_cmpfloat(off_art(animation, 0.5, two_faces(angle / 2.0f, 40)), <, 0.5);
  }
}

static void test_far_move_goes_straight(void) {
  g_autoptr(IbAnimation) animation =
      ANIMATE(NULL, face(14), art_moved(face(14), MIDDLE, ib_polar(2, DEGREES(40)), P(900, 0)));
  IbPoint from = centre_at(animation, 0, 0), to = centre_at(animation, 1, 0);
  assert_at(centre_at(animation, 0.5, 0), ib_lerp(from, to, 0.5f), 3);
  assert_near(length_at(animation, 0.5, 0) / length_at(animation, 0, 0), 1.5, 0.01);
}

static void test_straight_blends_points(void) {
  IbSettings settings = ib_settings_default();
  settings.motion = IB_MOTION_STRAIGHT;
  g_autoptr(IbAnimation) animation =
      ANIMATE(&settings, ART(OPEN(MIDDLE, P(300, 200))), ART(OPEN(P(200, 300), MIDDLE)));
  g_assert_cmpfloat(off_art(animation, 0.5, ART(OPEN(MIDDLE, P(250, 250)))), <, 0.01);
}

/* A post, an arm in one stroke or two, and a hand. */
static Art *arm(float shoulder, float elbow, gboolean in_halves) {
  IbPoint joint = ib_step(MIDDLE, TURN(shoulder), 70), way = TURN(shoulder + elbow);
  IbPoint wrist = ib_step(joint, way, 60);
  Art *art = ART(OPEN(P(200, 120), P(200, 380)), circle(ib_step(wrist, way, 10), 10));
  return art_join(art, in_halves ? ART(OPEN(MIDDLE, joint), OPEN(joint, wrist))
                                 : ART(OPEN(MIDDLE, joint, wrist)));
}

static void test_arm_swings_with_its_hand(void) {
  const float poses[][4] = {{60, -30, -50, -30},
                            {40, -20, -10, -100},
                            {50, 0, -40, -70},
                            {30, 50, -30, -50},
                            {70, 0, -70, 0}};
  for (guint i = 0; i < 2 * G_N_ELEMENTS(poses); i++) {
    const float *pose = poses[i / 2];
    g_autoptr(Art) next = arm(pose[2], pose[3], i % 2);
    g_autoptr(IbAnimation) animation =
        ANIMATE(NULL, arm(pose[0], pose[1], i % 2), art_redrawn(next, NULL));
    Art *wanted = arm((pose[0] + pose[2]) / 2, (pose[1] + pose[3]) / 2, i % 2);
    g_assert_cmpfloat(off_art(animation, 0.5, wanted), <, 3);
  }
}

static void test_figure_keeps_its_limbs(void) {
  Stance down = {P(150, 250), {{50, 70}, {130, 110}, {75, 85}, {105, 95}}};
  Stance up = {P(250, 210), {{-20, -60}, {200, 240}, {35, 70}, {145, 110}}};
  Stance between = {P(200, 230), {{15, 5}, {165, 175}, {55, 77.5f}, {125, 102.5f}}};
  for (int in_halves = FALSE; in_halves <= TRUE; in_halves++) {
    g_autoptr(Art) next = stick_figure(up, in_halves);
    g_autoptr(IbAnimation) animation =
        ANIMATE(NULL, stick_figure(down, in_halves), art_redrawn(next, NULL));
    g_assert_cmpfloat(off_art(animation, 0.5, stick_figure(between, in_halves)), <, 3);
  }
}

static void test_scenery_stays_put(void) {
  g_autoptr(Art) scenery = scribbles(12);
  g_autoptr(Art) next = art_join(art_copy(scenery), art_moved(face(5), MIDDLE, TURN(70), P(90, 0)));
  IbSettings settings = ib_settings_default();
  settings.easing = IB_EASING_OVERSHOOT;
  settings.turns = 1;
  g_autoptr(IbAnimation) animation =
      ANIMATE(&settings, art_join(art_copy(scenery), face(14)), art_redrawn(next, NULL));
  for (int step = 1; step < 5; step++) {
    g_autoptr(IbDrawing) drawing = drawing_at(animation, step / 5.0);
    for (guint i = 0; i < scenery->len; i++)
      g_assert_cmpfloat(off_by(drawing, copied(scenery->pdata[i])), <, 0.05);
  }
}

static void test_smile_flips_without_turning(void) {
  g_autoptr(IbAnimation) whole = ANIMATE(NULL, face(14), face(-14));
  g_assert_cmpfloat(off_art(whole, 0.5, face(0)), <, 1);
  g_autoptr(IbAnimation) alone =
      ANIMATE(NULL, ART(arc(P(100, 190), P(300, 190), 50)), ART(arc(P(300, 210), P(100, 210), 50)));
  g_assert_cmpfloat(off_art(alone, 0.5, ART(bar(200))), <, 1);
}

/* Each is lopsided, and half a turn would lay one on the other better than a flip does. */
static void test_shallow_brow_flexes(void) {
  g_autoptr(IbAnimation) animation =
      ANIMATE(NULL, ART(OPEN(P(52, 70), P(58, 68.9), P(64, 66), P(72, 60.6), P(78, 56))),
              ART(OPEN(P(98, 56), P(91, 53), P(84, 52), P(76, 56.6), P(70, 62))));
  g_autoptr(IbLine) half = line_at(animation, 0.5, 0);
  assert_at(half->points[0], P(61, 66), 2);
  assert_at(half->points[half->n - 1], P(88, 56), 2);
}

static IbCurve *star(void) {
  IbPoint points[10];
  for (int i = 0; i < 10; i++)
    points[i] = ib_add(MIDDLE, ib_polar(i % 2 ? 45 : 110, DEGREES(36 * i - 90)));
  return curve_through(points, 10, TRUE);
}

static IbCurve *heart(void) {
  IbNode nodes[] = {{P(175, 90), P(200, 150), P(225, 90)},
                    {P(305, 95), P(305, 170), P(305, 225)},
                    {P(235, 265), P(200, 300), P(165, 265)},
                    {P(95, 225), P(95, 170), P(95, 95)}};
  return ib_curve_new(nodes, 4, TRUE);
}

static void test_symmetric_outlines_stay_symmetric(void) {
  for (int round = 0; round < 8; round++) {
    IbPoint turn = TURN(round % 2 * 90);
    IbCurve *house = CLOSED(P(200, 90), P(300, 180), P(300, 300), P(100, 300), P(100, 180));
    g_autoptr(Art) from = ART(house, star());
    g_ptr_array_remove_index(from, round / 2 % 2);
    g_autoptr(Art) to = art_moved(ART(heart()), MIDDLE, turn, P(0, 0));
    art_moved(from, MIDDLE, turn, P(0, 0));
    g_autoptr(IbAnimation) animation =
        ANIMATE(NULL, art_redrawn(from, NULL), art_redrawn(to, NULL));
    g_autoptr(IbLine) half = line_at(animation, 0.5, 0);
    g_autoptr(IbLine) mirrored = ib_line_copy(half);
    for (guint i = 0; i < half->n; i++)
      mirrored->points[i].raw[round % 2] = 400 - half->points[i].raw[round % 2];
    g_assert_cmpfloat(lines_apart(half, mirrored), <, 1);
  }
}

static void test_symmetric_outline_still_turns(void) {
  g_autoptr(IbAnimation) animation =
      ANIMATE(NULL, ART(heart()), ART(moved(heart(), MIDDLE, TURN(179), P(0, 0))));
  g_assert_cmpfloat(off_art(animation, 0.5, ART(moved(heart(), MIDDLE, TURN(89.5), P(0, 0)))), <,
                    1);
}

static void test_ball_squashes_without_turning(void) {
  g_autoptr(IbAnimation) animation =
      ANIMATE(NULL, ART(ellipse(P(200, 100), 40, 60, 4)), ART(ellipse(P(200, 300), 60, 40, 5)));
  g_assert_cmpfloat(off_art(animation, 0.5, ART(circle(MIDDLE, 50))), <, 0.2);
  g_autoptr(IbAnimation) flat =
      ANIMATE(NULL, ART(ellipse(MIDDLE, 75, 25, 4)), ART(reversed(ellipse(MIDDLE, 35, 60, 7))));
  g_assert_cmpfloat(off_art(flat, 0.5, ART(ellipse(MIDDLE, 55, 42.5f, 4))), <, 0.2);
}

static Art *squashed_face(float wide, float tall, float y) {
  return ART(ellipse(P(200, y), 60 * wide, 60 * tall, 4),
             ellipse(P(200 - 20 * wide, y - 10 * tall), 6 * wide, 9 * tall, 4),
             ellipse(P(200 + 20 * wide, y - 10 * tall), 6 * wide, 9 * tall, 4),
             ellipse(P(200, y + 25 * tall), 16 * wide, 7 * tall, 4),
             OPEN(P(200 - 40 * wide, y - 20 * tall), P(200 - 20 * wide, y - 40 * tall)));
}

static void test_face_squashes_as_one(void) {
  g_autoptr(IbAnimation) animation =
      ANIMATE(NULL, squashed_face(1.7f, 0.5f, 300), squashed_face(0.6f, 1.5f, 150));
  g_assert_cmpfloat(off_art(animation, 0.5, squashed_face(1.15f, 1, 225)), <, 0.3);
}

static void test_plank_falls_over(void) {
  g_autoptr(IbAnimation) animation =
      ANIMATE(NULL, ART(box(170, 50, 200, 200)), ART(box(200, 170, 350, 200)));
  Art *wanted = art_moved(ART(box(170, 50, 200, 200)), MIDDLE, TURN(45), P(0, 0));
  g_assert_cmpfloat(off_art(animation, 0.5, wanted), <, 0.1);
}

static void test_corners_meet_corners(void) {
  g_autoptr(IbAnimation) boxes =
      ANIMATE(NULL, ART(box(100, 100, 300, 160)), ART(reversed(box(120, 100, 240, 200))));
  g_assert_cmpfloat(off_art(boxes, 0.5, ART(box(110, 100, 270, 180))), <, 0.1);
  g_autoptr(IbAnimation) hooks = ANIMATE(NULL, ART(OPEN(P(100, 100), P(100, 250), P(200, 250))),
                                         ART(OPEN(P(250, 200), P(100, 200), P(100, 100))));
  g_assert_cmpfloat(off_art(hooks, 0.5, ART(OPEN(P(100, 100), P(100, 225), P(225, 225)))), <, 0.5);
}

static Art *tent(IbPoint top, float bow) {
  return ART(arc(P(100, 300 + bow), top, bow), arc(top, P(300 - bow, 300), -bow),
             OPEN(P(300 - bow, 300), P(100, 300 + bow)));
}

static void test_ends_keep_touching(void) {
  g_autoptr(IbAnimation) animation = ANIMATE(NULL, tent(P(140, 120), 20), tent(P(270, 180), -10));
  for (guint i = 0; i < 3; i++) {
    g_autoptr(IbLine) line = line_at(animation, 0.5, i);
    g_autoptr(IbLine) next = line_at(animation, 0.5, (i + 1) % 3);
    assert_at(end_of(line, 1), end_of(next, 0), 0.05);
  }
}

static Art *branch(float bow, double place) {
  IbCurve *trunk = arc(P(60, 250), P(340, 250), bow);
  g_autoptr(IbLine) line = ib_curve_flatten(trunk, IB_FLATNESS);
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  IbPoint foot = ib_measure_point(measure, place);
  return ART(trunk, OPEN(foot, ib_add(foot, P(10, -90))));
}

static void test_junction_slides_along(void) {
  g_autoptr(IbAnimation) animation = ANIMATE(NULL, branch(-70, 0.3), branch(-20, 0.65));
  for (int step = 1; step < 10; step++) {
    g_autoptr(IbLine) trunk = line_at(animation, step / 10.0, 0);
    g_autoptr(IbLine) twig = line_at(animation, step / 10.0, 1);
    g_assert_cmpfloat(nearest_end(twig, trunk), <, 0.2);
    assert_near(ib_line_length(twig), hypot(10, 90), 0.5);
  }
}

static void test_outlines_do_not_knot(void) {
  for (int round = 0; round < 30; round++) {
    Art *first = ART(blob(MIDDLE, 90));
    g_autoptr(IbAnimation) animation = ANIMATE(NULL, first, ART(reversed(blob(P(230, 180), 70))));
    for (int step = 1; step < 10; step++) {
      g_autoptr(IbLine) line = line_at(animation, step / 10.0, 0);
      g_assert_false(ib_line_crosses(line, line));
    }
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/motion/drawing-turns-as-one", test_drawing_turns_as_one);
  g_test_add_func("/motion/named-parts-turn-as-one", test_named_parts_turn_as_one);
  g_test_add_func("/motion/named-parts-turn-in-scenery", test_named_parts_turn_in_scenery);
  g_test_add_func("/motion/named-parts-turn-by-thing", test_named_parts_turn_by_thing);
  g_test_add_func("/motion/parts-turn-as-one-while-they-bend",
                  test_parts_turn_as_one_while_they_bend);
  g_test_add_func("/motion/parts-that-change-places-stay-upright",
                  test_parts_that_change_places_stay_upright);
  g_test_add_func("/motion/balls-pass-a-still-one", test_balls_pass_a_still_one);
  g_test_add_func("/motion/each-thing-turns-on-its-own", test_each_thing_turns_on_its_own);
  g_test_add_func("/motion/far-move-goes-straight", test_far_move_goes_straight);
  g_test_add_func("/motion/straight-blends-points", test_straight_blends_points);
  g_test_add_func("/motion/arm-swings-with-its-hand", test_arm_swings_with_its_hand);
  g_test_add_func("/motion/figure-keeps-its-limbs", test_figure_keeps_its_limbs);
  g_test_add_func("/motion/scenery-stays-put", test_scenery_stays_put);
  g_test_add_func("/motion/smile-flips-without-turning", test_smile_flips_without_turning);
  g_test_add_func("/motion/shallow-brow-flexes", test_shallow_brow_flexes);
  g_test_add_func("/motion/symmetric-outlines-stay-symmetric",
                  test_symmetric_outlines_stay_symmetric);
  g_test_add_func("/motion/symmetric-outline-still-turns", test_symmetric_outline_still_turns);
  g_test_add_func("/motion/ball-squashes-without-turning", test_ball_squashes_without_turning);
  g_test_add_func("/motion/face-squashes-as-one", test_face_squashes_as_one);
  g_test_add_func("/motion/plank-falls-over", test_plank_falls_over);
  g_test_add_func("/motion/corners-meet-corners", test_corners_meet_corners);
  g_test_add_func("/motion/ends-keep-touching", test_ends_keep_touching);
  g_test_add_func("/motion/junction-slides-along", test_junction_slides_along);
  g_test_add_func("/motion/outlines-do-not-knot", test_outlines_do_not_knot);
  return g_test_run();
}
