/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "tests/core/art.h"

#define ROUNDS 8

/* Near enough to a key that nothing may have moved by a tenth of a pixel. */
#define BESIDE 2e-4

/* A change in a pixel. Two halves that close onto one line darken its soft edge by a quarter. */
#define POP 0.35

/* The art as a hand would draw it again: each stroke a little off, one left out and one added. */
static Art *next_key(const Art *art) {
  Art *next = art_copy(art);
  for (guint i = 0; i < next->len; i++) {
    IbCurve *curve = next->pdata[i];
    IbPoint turn = TURN(random_between(-12, 12));
    moved(curve, curve->nodes[0].anchor, turn, ib_polar(5, random_between(0, 7)));
  }
  g_ptr_array_remove_index(next, 0);
  return art_moved(art_join(next, scribbles(1)), MIDDLE, TURN(20), P(15, -10));
}

static void test_ends_are_the_keys(void) {
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(Art) a = scribbles(2 + round);
    g_autoptr(Art) b = round % 2 ? next_key(a) : scribbles(6);
    g_autoptr(IbAnimation) animation = ANIMATE(NULL, art_copy(a), art_copy(b));
    g_assert_cmpfloat(off_art(animation, 0, art_copy(a)), <, 0.01);
    g_assert_cmpfloat(off_art(animation, 1, art_copy(b)), <, 0.01);
  }
}

static void test_nothing_pops_beside_a_key(void) {
  for (int round = 0; round < 2 * ROUNDS; round++) {
    IbSettings settings = round % 4 < 2 ? ib_settings_default() : *filled();
    settings.stroke_width = 3;
    settings.spline = round >= ROUNDS;
    Art *a = scribbles(8), *b = round % 2 ? next_key(a) : scribbles(6);
    g_autoptr(IbAnimation) animation = ANIMATE(&settings, a, b, next_key(b));
    g_assert_cmpfloat(pixel_change(animation, 0, BESIDE), <, POP);
    g_assert_cmpfloat(pixel_change(animation, 1, 1 - BESIDE), <, POP);
    g_assert_cmpfloat(pixel_change(animation, 1, 1 + BESIDE), <, POP);
  }
}

static void test_nothing_jumps_within_a_gap(void) {
  for (int round = 0; round < ROUNDS; round++) {
    Art *a = scribbles(6);
    g_autoptr(IbAnimation) animation = ANIMATE(NULL, a, round % 2 ? next_key(a) : scribbles(5));
    for (int step = 1; step < 49; step++)
      g_assert_cmpfloat(off_art(animation, step / 50.0, art_at(animation, (step + 1) / 50.0)), <,
                        12);
  }
}

static void test_drawing_order_changes_nothing(void) {
  for (int round = 0; round < 3 * ROUNDS; round++) {
    g_autoptr(Art) a = scribbles(3 + round % ROUNDS);
    g_autoptr(Art) b = next_key(a);
    g_autoptr(IbAnimation) plain = ANIMATE(NULL, art_copy(a), art_copy(b));
    Art *first = art_redrawn(a, NULL);
    g_autoptr(IbAnimation) shuffled = ANIMATE(NULL, first, art_redrawn(b, NULL));
    /* A stroke with no partner is drawn on from its first anchor, so only pairs count. */
    g_autoptr(IbDrawing) one = drawing_at(plain, 0.4), other = drawing_at(shuffled, 0.4);
    g_assert_cmpuint(one->strokes->len, ==, other->strokes->len);
    for (guint i = 0; i < one->strokes->len; i++) {
      const IbDrawnStroke *drawn = ib_drawing_stroke(one, i);
      if (drawn->from && drawn->to)
        g_assert_cmpfloat(off_by(other, ib_curve_from_line(drawn->line)), <, 2);
    }
  }
}

/* The canvas's axes decide how outlines squash and which strokes are one thing, so a drawing that
 * has either takes quarter turns only. */
static void test_moving_both_keys_moves_the_result(void) {
  for (int round = 0; round < 3 * ROUNDS; round++) {
    g_autoptr(Art) a = round % 2 ? scribbles(8)
                                 : ART(random_curve(MIDDLE, 200), random_curve(MIDDLE, 150),
                                       random_curve(MIDDLE, 100));
    g_autoptr(Art) b = round % 2 ? next_key(a) : art_moved(art_copy(a), MIDDLE, TURN(30), P(9, 0));
    moved(b->pdata[0], P(209, 200), TURN(20), P(0, 0));
    IbPoint turn = round % 2 ? TURN(90 * (round / 2 % 4)) : ib_polar(1, round),
            shift = P(300 * round, -1000);
    g_autoptr(IbAnimation) plain = ANIMATE(NULL, art_copy(a), art_copy(b));
    g_autoptr(IbAnimation) other = ANIMATE(NULL, art_moved(art_copy(a), MIDDLE, turn, shift),
                                           art_moved(art_copy(b), MIDDLE, turn, shift));
    g_assert_cmpfloat(off_art(other, 0.4, art_moved(art_at(plain, 0.4), MIDDLE, turn, shift)), <,
                      0.5);
  }
}

/* The same curve with a node in the middle of each segment. */
static IbCurve *subdivided(const IbCurve *curve) {
  IbCurve *fine = ib_curve_new(NULL, 2 * curve->n - !curve->closed, curve->closed);
  for (gsize i = 0; i < curve->n; i++) {
    IbNode a = curve->nodes[i], b = curve->nodes[(i + 1) % curve->n];
    IbPoint out = ib_lerp(a.anchor, a.out, 0.5f), middle = ib_lerp(a.out, b.in, 0.5f);
    IbPoint before = ib_lerp(out, middle, 0.5f),
            after = ib_lerp(middle, ib_lerp(b.in, b.anchor, 0.5f), 0.5f);
    fine->nodes[2 * i] = (IbNode){ib_lerp(a.in, a.anchor, 0.5f), a.anchor, out};
    if (2 * i + 1 < fine->n)
      fine->nodes[2 * i + 1] = (IbNode){before, ib_lerp(before, after, 0.5f), after};
  }
  return fine;
}

static void test_subdivision_does_not_move(void) {
  g_autoptr(Art) curves = art_join(scribbles(12), face(10));
  g_ptr_array_add(curves, box(100, 100, 300, 300));
  for (guint i = 0; i < curves->len; i++) {
    g_autoptr(Art) fine = ART(subdivided(curves->pdata[i]));
    g_autoptr(IbAnimation) animation =
        ANIMATE(NULL, ART(copied(curves->pdata[i])), art_redrawn(fine, NULL));
    g_assert_cmpfloat(off_art(animation, 0.5, art_copy(fine)), <, 0.1);
  }
}

#define ODDITIES 11

static Art *oddity(int kind) {
  switch (kind) {
  case 0:
    return NO_ART;
  case 1:
    return ART(OPEN(MIDDLE));
  case 2:
    return ART(CLOSED(MIDDLE), OPEN(MIDDLE, MIDDLE), OPEN(P(10, 10)));
  case 3:
    return ART(bar(200), bar(200), bar(200));
  case 4:
    return ART(CLOSED(P(100, 200), P(300, 200)));
  case 5:
    return ART(OPEN(P(100, 200), P(300, 200), P(100, 200)));
  case 6:
    return ART(CLOSED(P(100, 100), P(300, 300), P(300, 100), P(100, 300)));
  case 7:
    return ART(circle(MIDDLE, 50), circle(MIDDLE, 50), circle(MIDDLE, 1e-3f));
  case 8:
    return ART(OPEN(MIDDLE, P(200.001f, 200)), OPEN(P(-5000, 0), P(5000, 1)));
  case 9:
    return ART(OPEN(P(50, 50)), OPEN(P(350, 50)), OPEN(P(50, 350)), OPEN(P(300, 300)));
  default:
    return face(10);
  }
}

static void assert_sane(const IbAnimation *animation, double position) {
  g_autoptr(IbDrawing) drawing = drawing_at(animation, position);
  for (guint i = 0; i < drawing->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, i);
    g_assert_true(drawn->opacity >= 0 && drawn->opacity <= 1 && drawn->style.pen.width >= 0);
    for (guint p = 0; p < drawn->line->n; p++)
      assert_at(drawn->line->points[p], MIDDLE, 1e5);
  }
}

static void test_odd_drawings_stay_finite(void) {
  for (int round = 0; round < 2 * ODDITIES * ODDITIES; round++) {
    IbSettings settings = round % 3 ? ib_settings_default() : *filled();
    settings.easing = round % 2 ? IB_EASING_OVERSHOOT : round % (IB_EASING_HOLD + 1);
    settings.spline = g_test_rand_bit();

    settings.turns = g_test_rand_bit();
    settings.loop = g_test_rand_int_range(0, 3);
    g_autoptr(IbSnapshot) image =
        IMAGE(oddity(round % ODDITIES), oddity(round / ODDITIES % ODDITIES), ART(bar(10)));
    if (round >= ODDITIES * ODDITIES)
      add_art(image, "a: motion", oddity(g_test_rand_int_range(0, ODDITIES)));
    g_autoptr(IbAnimation) animation = animate(image, &settings);
    for (int step = 0; step <= 21; step++)
      assert_sane(animation, step / 7.0);
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/laws/ends-are-the-keys", test_ends_are_the_keys);
  g_test_add_func("/laws/nothing-pops-beside-a-key", test_nothing_pops_beside_a_key);
  g_test_add_func("/laws/nothing-jumps-within-a-gap", test_nothing_jumps_within_a_gap);
  g_test_add_func("/laws/drawing-order-changes-nothing", test_drawing_order_changes_nothing);
  g_test_add_func("/laws/moving-both-keys-moves-the-result",
                  test_moving_both_keys_moves_the_result);
  g_test_add_func("/laws/subdivision-does-not-move", test_subdivision_does_not_move);
  g_test_add_func("/laws/odd-drawings-stay-finite", test_odd_drawings_stay_finite);
  return g_test_run();
}
