/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The laws of motion, as properties of generated filled, thin and overlapping shapes. The second
 * key is always drawn afresh, in another order and direction and from other anchors. */

#include "tests/core/art.h"

#define ROUNDS 30
#define LIMB_PARTS 3

static const double moments[] = {0.25, 0.5, 0.75};
#define EACH_MOMENT(t) for (const double *t = moments; t < moments + G_N_ELEMENTS(moments); t++)

/* A band of that width round a line with square ends, like the stem of a letter. */
static IbCurve *ribbon(const IbPoint *spine, guint n, float width) {
  g_autofree IbPoint *corners = g_new(IbPoint, 2 * (gsize)n);
  for (guint i = 0; i < n; i++) {
    IbPoint before = ib_unit(ib_sub(spine[MAX(i, 1)], spine[MAX(i, 1) - 1]));
    IbPoint after = i + 1 < n ? ib_unit(ib_sub(spine[i + 1], spine[i])) : before;
    IbPoint mitre =
        ib_scale(ib_perpendicular(ib_add(before, after)), width / 2 / (1 + ib_dot(before, after)));
    corners[i] = ib_add(spine[i], mitre);
    corners[2 * n - 1 - i] = ib_sub(spine[i], mitre);
  }
  return curve_through(corners, 2 * n, TRUE);
}

/* A chain of bones, each turned from the last by up to a right angle. */
typedef struct {
  float angles[LIMB_PARTS];
  IbPoint joints[LIMB_PARTS + 1];
} Chain;

/* `like` may be NULL. Otherwise each joint is within `swing` degrees of its angle there. */
static Chain random_chain(const Chain *like, float swing) {
  Chain chain = {.joints = {MIDDLE}};
  float heading = 0;
  for (int i = 0; i < LIMB_PARTS; i++) {
    chain.angles[i] = like     ? like->angles[i] + random_between(-swing, swing)
                      : i == 0 ? random_between(0, 360)
                               : random_between(-60, 60);
    heading += chain.angles[i];
    chain.joints[i + 1] = ib_step(chain.joints[i], TURN(heading), 70 - 15.0f * i);
  }
  return chain;
}

static IbCurve *thin_shape(Chain chain, float width) {
  return ribbon(chain.joints, LIMB_PARTS + 1, width);
}

/* A body, and a limb of ovals that overlap at the joints. */
static Art *figure(Chain chain) {
  Art *art = ART(ellipse(P(200, 230), 40, 55, 4));
  for (int i = 0; i < LIMB_PARTS; i++) {
    IbPoint bone = ib_sub(chain.joints[i + 1], chain.joints[i]);
    IbPoint middle = ib_step(chain.joints[i], bone, 0.5f);
    g_ptr_array_add(
        art, moved(ellipse(middle, ib_norm(bone) / 2 + 10, 13, 4), middle, ib_unit(bone), P(0, 0)));
  }
  return art;
}

static Art *random_art(int kind) {
  Chain chain = random_chain(NULL, 0);
  return kind == 0   ? ART(blob(MIDDLE, 90))
         : kind == 1 ? ART(thin_shape(chain, random_between(2, 6)))
                     : figure(chain);
}

static IbAnimation *animate_shapes(const Art *first, const Art *second) {
  g_autoptr(IbSnapshot) image = image_of_shapes(art_copy(first), art_redrawn(second, NULL));
  return animate(image, filled());
}

static void test_a_small_change_gives_a_small_motion(void) {
  for (int round = 0; round < 2 * ROUNDS; round++) {
    g_autoptr(Art) a = random_art(round % 3);
    g_autoptr(Art) b = art_copy(a);
    float change = random_between(1, 4);
    for (guint i = 0; i < b->len; i++) {
      IbCurve *curve = b->pdata[i];
      IbPoint phase = ib_polar(0.03f, random_between(0, 7));
      for (IbPoint *point = &curve->nodes->in; point < &curve->nodes[curve->n].in; point++)
        *point = ib_add(*point, ib_polar(change, ib_dot(*point, phase)));
    }
    g_autoptr(IbAnimation) animation = animate_shapes(a, b);
    g_assert_cmpuint(animation->warnings->len, ==, 0);
    EACH_MOMENT(t) {
      g_assert_cmpfloat(off_art(animation, *t, art_copy(a)), <, 2 * change);
      g_assert_cmpfloat(off_art(animation, *t, art_copy(b)), <, 2 * change);
    }
  }
}

static void assert_near_range(double value, double first, double last, double slack) {
  g_assert_cmpfloat(value, >, MIN(first, last) / slack);
  g_assert_cmpfloat(value, <, MAX(first, last) * slack);
}

/* Twice an outline's area over its length is its mean thickness. */
static void assert_keeps_its_size(const IbAnimation *animation) {
  g_autoptr(IbLine) first = line_at(animation, 0, 0), last = line_at(animation, 1, 0);
  double areas[] = {fabs(ib_line_area(first)), fabs(ib_line_area(last))};
  double lengths[] = {ib_line_length(first), ib_line_length(last)};
  EACH_MOMENT(t) {
    g_autoptr(IbLine) line = line_at(animation, *t, 0);
    double area = fabs(ib_line_area(line)), length = ib_line_length(line);
    assert_near_range(area, areas[0], areas[1], 1.3);
    assert_near_range(length, lengths[0], lengths[1], 1.15);
    assert_near_range(area / length, areas[0] / lengths[0], areas[1] / lengths[1], 1.3);
    g_assert_false(ib_line_crosses(line, line));
  }
}

static void test_an_outline_keeps_its_size_and_stays_simple(void) {
  for (int round = 0; round < ROUNDS; round++) {
    g_autoptr(Art) a = random_art(0);
    g_autoptr(Art) b = art_moved(random_art(0), MIDDLE, TURN(random_between(0, 360)), P(30, 0));
    g_autoptr(IbAnimation) animation = animate_shapes(a, b);
    assert_keeps_its_size(animation);
  }
}

static void test_a_thin_shape_keeps_its_size_and_stays_simple(void) {
  for (int round = 0; round < 2 * ROUNDS; round++) {
    Chain first = random_chain(NULL, 0), second = random_chain(&first, round % 2 ? 25 : 0);
    g_autoptr(Art) a = ART(thin_shape(first, random_between(2, 6)));
    g_autoptr(Art) b = ART(thin_shape(second, random_between(2, 24)));
    g_autoptr(IbAnimation) animation = animate_shapes(a, b);
    assert_keeps_its_size(animation);
  }
}

static gboolean overlap(const IbLine *a, const IbLine *b) {
  return ib_line_crosses(a, b) || ib_line_contains(a, b->points[0]) ||
         ib_line_contains(b, a->points[0]);
}

static void test_overlapping_shapes_stay_together_and_opaque(void) {
  for (int round = 0; round < ROUNDS; round++) {
    Chain first = random_chain(NULL, 0);
    g_autoptr(Art) a = figure(first), b = figure(random_chain(&first, 30));
    g_autoptr(IbAnimation) animation = animate_shapes(a, b);
    EACH_MOMENT(t) {
      g_autoptr(IbDrawing) drawing = drawing_at(animation, *t);
      g_assert_cmpuint(drawing->strokes->len, ==, a->len);
      for (guint i = 1; i < a->len; i++) {
        const IbDrawnStroke *part = drawn_from(drawing, i);
        g_assert_cmpfloat(part->opacity * part->style.fill.a, ==, 1);
        g_assert_true(overlap(drawn_from(drawing, i - 1)->line, part->line));
      }
    }
  }
}

/* A slab that is cut in two at a random place, and whose halves then part a little. */
static void test_a_shape_that_divides_stays_opaque(void) {
  for (int round = 0; round < ROUNDS / 3; round++) {
    float cut = random_between(170, 230);
    g_autoptr(Art) whole = ART(box(100, 150, 300, 250));
    g_autoptr(Art) halves = ART(box(100, 140, cut, 240), box(cut, 160, 300, 260));
    g_autoptr(IbAnimation) animation =
        round % 2 ? animate_shapes(whole, halves) : animate_shapes(halves, whole);
    EACH_MOMENT(t) {
      g_autoptr(IbPixels) frame = render(animation, *t);
      for (int x = 115; x < 290; x += 10)
        g_assert_cmpfloat(color_at(frame, x, 200).a, ==, 1);
    }
    g_assert_cmpfloat(pixel_change(animation, round % 2 == 0, 1e-4 + (round % 2 == 0) * 0.9998), <,
                      0.35);
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/shape-laws/small-change", test_a_small_change_gives_a_small_motion);
  g_test_add_func("/shape-laws/outline", test_an_outline_keeps_its_size_and_stays_simple);
  g_test_add_func("/shape-laws/thin-shape", test_a_thin_shape_keeps_its_size_and_stays_simple);
  g_test_add_func("/shape-laws/overlaps", test_overlapping_shapes_stay_together_and_opaque);
  g_test_add_func("/shape-laws/division", test_a_shape_that_divides_stays_opaque);
  return g_test_run();
}
