/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which motion wins for a pair of drawings, and when it is reported as doubtful. */

#include "core/edit/shape.h"
#include "tests/core/art.h"

static IbCurve *letter_l(float weight) {
  return CLOSED(P(150, 100), P(150 + weight, 100), P(150 + weight, 300 - weight),
                P(270, 300 - weight), P(270, 300), P(150, 300));
}

static void test_a_thin_letter_grows_bold(void) {
  for (int round = 0; round < 8; round++) {
    g_autoptr(Art) bold = ART(letter_l(50));
    g_autoptr(IbAnimation) animation = ANIMATE(filled(), ART(letter_l(2)), art_redrawn(bold, NULL));
    g_assert_cmpfloat(off_art(animation, 0.5, ART(letter_l(26))), <, 0.5);
  }
}

/* An H of three bars, whose stems are that far from its middle. */
static Art *letter_h(float half, float weight) {
  return ART(box(200 - half, 100, 200 - half + weight, 300),
             box(200 + half - weight, 100, 200 + half, 300),
             box(200 - half, 200 - weight / 2, 200 + half, 200 + weight / 2));
}

static void test_a_symmetric_drawing_widens_without_flipping(void) {
  for (int round = 0; round < 16; round++) {
    float half = random_between(100, 160);
    g_autoptr(Art) wide = letter_h(half, 80);
    g_autoptr(IbAnimation) animation = ANIMATE(NULL, letter_h(30, 6), art_redrawn(wide, NULL));
    g_assert_cmpfloat(off_art(animation, 0.5, letter_h((30 + half) / 2, 43)), <, 0.5);
  }
}

/* The tip of a tooth is dragged along, past where length or tangent would put it. */
static void test_dragged_anchors_meet(void) {
#define COMB(x) CLOSED(P(100, 300), P(100, 200), P(x, 120), P(300, 200), P(300, 300), P(200, 260))
  g_autoptr(Art) dragged = ART(COMB(280));
  g_autoptr(IbAnimation) animation = ANIMATE(filled(), ART(COMB(120)), art_redrawn(dragged, NULL));
  g_assert_cmpfloat(off_art(animation, 0.5, ART(COMB(200))), <, 0.5);
}

static float height_at(const IbAnimation *animation, double position, IbPoint *top) {
  g_autoptr(IbLine) line = line_at(animation, position, 0);
  *top =
      line->points[0].y < line->points[line->n - 1].y ? line->points[0] : line->points[line->n - 1];
  return ib_box_size(ib_line_box(line)).y;
}

static void test_unlike_shapes_stay_upright(void) {
  IbCurve *six = OPEN(P(240, 100), P(180, 130), P(155, 220), P(170, 290), P(220, 300), P(250, 255),
                      P(225, 205), P(165, 215));
  g_autoptr(IbAnimation) animation =
      ANIMATE(NULL, ART(six), ART(OPEN(P(150, 100), P(250, 100), P(185, 300))));
  for (int step = 1; step < 4; step++) {
    IbPoint top;
    g_assert_cmpfloat(height_at(animation, step / 4.0, &top), >, 150);
    g_assert_cmpfloat(top.y, <, 110);
  }
}

static IbCurve *crescent(float bow) {
  IbCurve *top = arc(P(140, 200), P(260, 200), bow - 8),
          *bottom = arc(P(260, 200), P(140, 200), -bow - 8);
  IbNode nodes[] = {{bottom->nodes[1].in, top->nodes[0].anchor, top->nodes[0].out},
                    {top->nodes[1].in, bottom->nodes[0].anchor, bottom->nodes[0].out}};
  ib_curve_free(top);
  ib_curve_free(bottom);
  return ib_curve_new(nodes, 2, TRUE);
}

static void test_a_filled_frown_smiles_without_turning(void) {
  g_autoptr(IbAnimation) animation = ANIMATE(filled(), ART(crescent(-25)), ART(crescent(25)));
  g_assert_cmpfloat(off_art(animation, 0.5, ART(crescent(0))), <, 2);
}

static IbCurve *clock_hand(float degrees) {
  return moved(box(194, 194, 300, 206), MIDDLE, TURN(degrees), P(0, 0));
}

static void test_a_clock_hand_turns_about_its_pivot(void) {
  for (int degrees = 0; degrees < 360; degrees += 30) {
    g_autoptr(IbAnimation) animation = ANIMATE(NULL, ART(circle(MIDDLE, 150), clock_hand(degrees)),
                                               ART(circle(MIDDLE, 150), clock_hand(degrees + 60)));
    g_assert_cmpfloat(off_art(animation, 0.5, ART(circle(MIDDLE, 150), clock_hand(degrees + 30))),
                      <, 1);
  }
}

/* A face in profile, whose width is multiplied by that factor. */
static Art *profile(float factor) {
  Art *art = ART(CLOSED(P(150, 110), P(240, 120), P(250, 180), P(290, 210), P(245, 225),
                        P(235, 290), P(140, 270)),
                 circle(P(220, 170), 7), OPEN(P(195, 245), P(215, 255), P(238, 250)));
  for (guint i = 0; i < art->len; i++)
    ib_curve_transform(art->pdata[i], (IbAffine){P(factor, 0), P(0, 1), P(200 * (1 - factor), 0)});
  return art;
}

static void test_a_mirrored_drawing_turns_over_like_a_card(void) {
  g_autoptr(Art) mirrored = profile(-1);
  g_autoptr(IbAnimation) animation = ANIMATE(NULL, profile(1), art_redrawn(mirrored, NULL));
  g_assert_cmpfloat(off_art(animation, 0.25, profile(0.5f)), <, 0.5);
  g_assert_cmpfloat(off_art(animation, 0.75, profile(-0.5f)), <, 0.5);
  g_assert_cmpuint(animation->warnings->len, ==, 0);
}

static Art *mapped(Art *art, IbAffine map) {
  for (guint i = 0; i < art->len; i++)
    ib_curve_transform(art->pdata[i], map);
  return art;
}

static const Stance waving = {{.x = 200, .y = 250}, {{-20, -60}, {120, 100}, {50, 90}, {105, 125}}},
                    lunging = {{.x = 200, .y = 250}, {{10, -40}, {50, 0}, {30, 90}, {100, 150}}};

static void test_a_mirrored_figure_turns_over_at_any_tilt(void) {
  for (int i = 0; i < 8; i++)
    for (int tilt = -60; tilt <= 60; tilt += 20) {
      g_autoptr(Art) art = stick_figure(i % 2 ? lunging : waving, i / 2 % 2);
      IbAffine flip = ib_affine_through((IbAffine){.x = TURN(180 + tilt), .y = TURN(90 + tilt)},
                                        MIDDLE, i < 4 ? P(230, 190) : MIDDLE);
      IbAffine quarter = {ib_lerp(P(1, 0), flip.x, 0.25f), ib_lerp(P(0, 1), flip.y, 0.25f),
                          ib_scale(flip.shift, 0.25f)};
      g_autoptr(Art) mirrored = mapped(art_copy(art), flip);
      guint places[10];
      g_autoptr(IbAnimation) animation =
          ANIMATE(NULL, art_copy(art), art_redrawn(mirrored, places));
      /* With an arm on each side, it may instead lower one and raise the other. */
      if (i % 2 == 0 && partner_of(animation, 2) == (int)places[3 + i / 2 % 2])
        continue;
      g_autoptr(IbDrawing) drawing = drawing_at(animation, 0.25);
      mapped(art, quarter);
      for (guint limb = 2; limb < art->len; limb++)
        g_assert_cmpfloat(off_by(drawing, copied(art->pdata[limb])), <, 1);
    }
}

static void test_a_symmetric_figure_turns_without_flipping(void) {
  Stance star = {P(200, 250), {{-20, -60}, {200, 240}, {50, 90}, {130, 90}}};
  for (int angle = 50; angle < 180; angle += 30) {
    Art *turned = art_moved(stick_figure(star, TRUE), MIDDLE, TURN(angle), P(0, 0));
    g_autoptr(IbAnimation) animation = ANIMATE(NULL, stick_figure(star, TRUE), turned);
    Art *halfway = art_moved(stick_figure(star, TRUE), MIDDLE, TURN(angle / 2.0f), P(0, 0));
    g_assert_cmpfloat(off_art(animation, 0.5, halfway), <, 1);
  }
}

static Art *square_at(IbPoint centre) {
  return ART(box(centre.x - 5, centre.y - 5, centre.x + 5, centre.y + 5));
}

static void test_a_square_stays_upright_beside_a_turning_figure(void) {
  const IbPoint places[] = {P(245, 200), P(160, 170), P(270, 250)},
                shifts[] = {P(0, 0), P(2, 0), P(-6, -8), P(10, -20)};
  for (gsize i = 0; i < G_N_ELEMENTS(places); i++)
    for (gsize k = 0; k < G_N_ELEMENTS(shifts); k++) {
      Art *fallen = art_moved(stick_figure(waving, FALSE), MIDDLE, TURN(90), P(0, 0));
      g_autoptr(IbAnimation) animation =
          ANIMATE(NULL, art_join(square_at(places[i]), stick_figure(waving, FALSE)),
                  art_join(square_at(ib_add(places[i], shifts[k])), fallen));
      Art *halfway = art_moved(stick_figure(waving, FALSE), MIDDLE, TURN(45), P(0, 0));
      g_autoptr(Art) square = square_at(ib_step(places[i], shifts[k], 0.5f));
      g_autoptr(IbDrawing) drawing = drawing_at(animation, 0.5);
      g_assert_cmpfloat(off_by(drawing, copied(square->pdata[0])), <, 0.5);
      g_assert_cmpfloat(off_art(animation, 0.5, art_join(halfway, art_copy(square))), <, 1);
    }
}

/* The features of a face seen from the front. `turn` is -1 for a look to the left, and 1 to the
 * right, so those two are mirror images. */
static Art *features(float turn) {
  float x = 200 + 20 * turn;
  Art *art = ART(OPEN(P(x - 3, 212), P(x + 3, 212)), OPEN(P(x - 4 * turn, 154), P(x, 170)));
  for (int side = -1; side <= 1; side += 2) {
    float out = side * (1 - 0.25f * side * turn);
    art_join(art, ART(OPEN(P(x + 27 * out, 192), P(x + 27 * out, 200)),
                      OPEN(P(x, 219), P(x + 8 * out, 226), P(x + 17 * out, 220)),
                      OPEN(P(x + 32 * out, 215), P(x + 78 * out, 210)),
                      OPEN(P(x + 32 * out, 224), P(x + 74 * out, 233)),
                      OPEN(P(x + 14 * out, 157), P(x + 11 * out, 167)),
                      OPEN(P(200 + side * 51, 135), P(200 + side * 47, 144))));
  }
  return art_moved(art, MIDDLE, TURN(7 * turn), P(0, 0));
}

static void test_a_face_looks_the_other_way_without_flipping(void) {
  for (int i = 2; i <= 5; i++) {
    g_autoptr(Art) mirrored = features(i / 4.0f);
    g_autoptr(IbAnimation) animation =
        ANIMATE(NULL, features(-i / 4.0f), art_redrawn(mirrored, NULL));
    g_assert_cmpfloat(off_art(animation, 0.5, features(0)), <, 6);
  }
}

/* Many strokes find a rough partner by chance, which must not keep the drawing from flipping. */
static void test_a_busy_drawing_flips(void) {
  for (guint n = 8; n <= 128; n *= 2) {
    g_autoptr(Art) art = scribbles(n), mirrored = art_copy(art);
    for (guint i = 0; i < n; i++)
      ib_curve_transform(mirrored->pdata[i], (IbAffine){P(-1, 0), P(0, 1), P(400, 0)});
    g_autoptr(IbAnimation) animation = ANIMATE(NULL, art_copy(art), art_copy(mirrored));
    for (guint i = 0; i < n; i++)
      g_assert_cmpint(partner_of(animation, i), ==, i);
  }
}

static void test_a_line_extends_along_its_partner(void) {
  for (int round = 0; round < 12; round++) {
    g_autoptr(IbCurve) whole = random_curve(MIDDLE, 400);
    g_autoptr(IbLine) line = ib_curve_flatten(whole, IB_FLATNESS);
    g_autoptr(IbMeasure) measure = ib_measure_new(line);
    double start = round % 3 * 0.3;
    g_autoptr(IbLine) piece = ib_measure_slice(measure, start, start + 0.4);
    g_autoptr(IbLine) wanted = ib_measure_slice(measure, start / 2, start / 2 + 0.7);
    g_autoptr(Art) longer = ART(copied(whole));
    g_autoptr(IbAnimation) animation =
        ANIMATE(NULL, ART(ib_curve_from_line(piece)), art_redrawn(longer, NULL));
    g_assert_cmpfloat(off_art(animation, 0.5, ART(ib_curve_from_line(wanted))), <, 1);
  }
}

static void test_a_new_line_is_drawn_from_its_first_anchor(void) {
  g_autoptr(IbAnimation) animation =
      ANIMATE(NULL, ART(bar(50)), ART(bar(50), bar(200), reversed(bar(300))));
  Art *wanted = ART(bar(50), OPEN(P(100, 200), P(200, 200)), OPEN(P(300, 300), P(200, 300)));
  g_assert_cmpfloat(off_art(animation, 0.5, wanted), <, 0.1);
}

static void test_a_filled_eye_flattens_onto_its_lid(void) {
  g_autoptr(IbSnapshot) image =
      IMAGE(ART(circle(P(100, 200), 20), circle(P(300, 200), 20)),
            ART(circle(P(100, 200), 20), arc(P(275, 205), P(325, 205), 6)));
  set_document(image, "'styles': [{'path': 'a', 'fill': 'black', 'color': 'none'},"
                      "{'path': 'b', 'stroke': 0, 'fill': 'black', 'color': 'none'}]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbPixels) frame = render(animation, 0.5);
  g_autoptr(IbLine) eye = line_at(animation, 0.5, 1);
  g_assert_cmpfloat(color_at(frame, 300, 205).a, ==, 1);
  assert_near(ib_box_size(ib_line_box(eye)).y, 20, 4);
}

static Art *leg(float degrees) {
  return art_moved(ART(box(188, 220, 212, 295), box(191, 275, 209, 360)), P(200, 230),
                   TURN(degrees), P(0, 0));
}

/* From the back: a thigh and a shin, a torso, a head, a hat, a nose, and the other leg. */
static Art *walker(float back, float front, float bob) {
  Art *head = ART(ellipse(P(200, 110), 28, 28, 6), CLOSED(P(160, 90), P(200, 50), P(250, 90)),
                  ellipse(P(228, 112), 6, 4, 5));
  Art *art = art_join(leg(back), ART(ellipse(P(200, 190), 35, 60, 8)));
  return art_join(art_join(art, art_moved(head, MIDDLE, UNTURNED, P(0, bob))), leg(front));
}

/* Two legs that look just alike change places. Only their order in the stack tells them apart. */
static void test_the_stack_tells_limbs_apart(void) {
  g_autoptr(IbSnapshot) image = image_of_shapes(walker(25, -25, 0), walker(-22, 27, 2));
  g_autoptr(IbAnimation) animation = animate(image, filled());
  for (guint i = 0; i < 8; i++)
    g_assert_cmpint(partner_of(animation, i), ==, i);
}

static void test_restacked_shapes_stay_put(void) {
  g_autoptr(IbSnapshot) image = image_of_shapes(walker(9, -9, 0), walker(-9, 9, 2));
  g_autoptr(IbAnimation) animation = animate(image, filled());
  g_assert_cmpint(partner_of(animation, 0), ==, 6);
}

static void test_a_symmetric_torso_flips_with_its_figure(void) {
  Art *mirrored = walker(40, 10, 0);
  for (guint i = 0; i < mirrored->len; i++)
    ib_curve_transform(mirrored->pdata[i], (IbAffine){P(-1, 0), P(0, 1), P(400, 0)});
  g_autoptr(IbSnapshot) image =
      image_of_shapes(art_join(ART(box(0, 0, 400, 400)), walker(40, 10, 0)),
                      art_join(ART(box(0, 0, 400, 400)), mirrored));
  g_autoptr(IbAnimation) animation = animate(image, filled());
  g_autoptr(IbLine) backdrop = line_at(animation, 0.25, 0), torso = line_at(animation, 0.25, 3);
  assert_near(ib_box_size(ib_line_box(backdrop)).x, 400, 0.1);
  assert_near(ib_box_size(ib_line_box(torso)).x, 35, 0.5);
}

static void test_a_compound_shape_does_not_divide(void) {
  g_autoptr(IbAnimation) animation = ANIMATE(filled(), ART(circle(MIDDLE, 90)),
                                             ART(circle(P(140, 200), 66), circle(P(260, 200), 66)));
  g_autoptr(IbPixels) key = render(animation, 0);
  assert_near(total_alpha(key), IB_PI * 90 * 90, 50);
  g_assert_cmpfloat(pixel_change(animation, 0, 2e-4), <, 0.35);
}

static void test_a_shape_that_must_have_no_partner_gets_none(void) {
  g_autoptr(IbSnapshot) image = image_of_shapes(
      ART(circle(MIDDLE, 90)), ART(circle(P(140, 200), 66), circle(P(260, 200), 66)));
  set_document(image, "'pairs': [{'from': null, 'to': {'path': 'b: #2', 'stroke': 0}}]");
  g_autoptr(IbAnimation) animation = animate(image, filled());
  g_assert_cmpuint(strokes_at(animation, 0), ==, 1);
}

static Art *letter_t(float top) {
  return ART(OPEN(P(200, 350), P(200, top)), OPEN(P(150, top), P(250, top)));
}

static void test_a_growing_stem_keeps_its_junction(void) {
  IbSettings settings = ib_settings_default();
  settings.spline = TRUE;
  g_autoptr(IbAnimation) animation = ANIMATE(&settings, letter_t(320), letter_t(280), letter_t(60));
  for (int step = 1; step < 8; step++)
    g_assert_cmpfloat(
        off_art(animation, step / 4.0, letter_t(centre_at(animation, step / 4.0, 1).y)), <, 0.5);
}

static void test_a_forced_pair_holds_round_a_cycle(void) {
  g_autoptr(IbSnapshot) image =
      IMAGE(ART(bar(100), bar(300)), ART(bar(110), bar(290)), ART(bar(120), bar(280)));
  set_document(image,
               "'pairs': [{'from': {'path': 'a', 'stroke': 0}, 'to': {'path': 'b', 'stroke': 1}}]");
  IbSettings settings = ib_settings_default();
  settings.loop = IB_LOOP_CYCLE;
  g_autoptr(IbAnimation) animation = animate(image, &settings);
  assert_at(centre_at(animation, 2.5, 1), P(200, 190), 0.1);
}

static IbCurve *star(IbPoint centre) {
  IbPoint corners[14];
  for (guint i = 0; i < G_N_ELEMENTS(corners); i++)
    corners[i] = ib_add(centre, ib_polar(i % 2 ? 12 : 70, IB_PI * i / 7));
  return curve_through(corners, G_N_ELEMENTS(corners), TRUE);
}

static void test_unlike_shapes_are_reported_where_they_are(void) {
  IbCurve *hook = CLOSED(P(240, 40), P(360, 40), P(360, 160), P(240, 160), P(240, 150), P(350, 150),
                         P(350, 50), P(240, 50));
  g_autoptr(IbAnimation) animation = ANIMATE(
      filled(), ART(circle(P(80, 320), 50), star(P(300, 100))), ART(circle(P(90, 320), 50), hook));
  g_autoptr(IbDrawing) halfway = drawing_at(animation, 0.5);
  g_autoptr(GArray) boxes =
      ib_plan_problem_boxes(animation->plan, ib_art_time_at(lead_of(animation), 0.5));
  g_assert_cmpuint(boxes->len, ==, 1);
  g_assert_true(ib_rect_covers((IbRect){220, 20, 160, 160}, g_array_index(boxes, IbRect, 0)));
  g_assert_true(has_warning(animation, "the top right"));
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/candidates/thin-letter", test_a_thin_letter_grows_bold);
  g_test_add_func("/candidates/symmetric", test_a_symmetric_drawing_widens_without_flipping);
  g_test_add_func("/candidates/dragged-anchors", test_dragged_anchors_meet);
  g_test_add_func("/candidates/unlike-shapes", test_unlike_shapes_stay_upright);
  g_test_add_func("/candidates/frown", test_a_filled_frown_smiles_without_turning);
  g_test_add_func("/candidates/clock-hand", test_a_clock_hand_turns_about_its_pivot);
  g_test_add_func("/candidates/mirror", test_a_mirrored_drawing_turns_over_like_a_card);
  g_test_add_func("/candidates/tilted-mirror", test_a_mirrored_figure_turns_over_at_any_tilt);
  g_test_add_func("/candidates/symmetric-figure", test_a_symmetric_figure_turns_without_flipping);
  g_test_add_func("/candidates/bystander", test_a_square_stays_upright_beside_a_turning_figure);
  g_test_add_func("/candidates/look", test_a_face_looks_the_other_way_without_flipping);
  g_test_add_func("/candidates/busy", test_a_busy_drawing_flips);
  g_test_add_func("/candidates/extension", test_a_line_extends_along_its_partner);
  g_test_add_func("/candidates/new-line", test_a_new_line_is_drawn_from_its_first_anchor);
  g_test_add_func("/candidates/eye", test_a_filled_eye_flattens_onto_its_lid);
  g_test_add_func("/candidates/stack", test_the_stack_tells_limbs_apart);
  g_test_add_func("/candidates/restacked", test_restacked_shapes_stay_put);
  g_test_add_func("/candidates/torso", test_a_symmetric_torso_flips_with_its_figure);
  g_test_add_func("/candidates/compound", test_a_compound_shape_does_not_divide);
  g_test_add_func("/candidates/no-partner", test_a_shape_that_must_have_no_partner_gets_none);
  g_test_add_func("/candidates/stem", test_a_growing_stem_keeps_its_junction);
  g_test_add_func("/candidates/cycle", test_a_forced_pair_holds_round_a_cycle);
  g_test_add_func("/candidates/report", test_unlike_shapes_are_reported_where_they_are);
  return g_test_run();
}
