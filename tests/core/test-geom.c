/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/blur.h"
#include "core/geom/corners.h"
#include "core/geom/coverage.h"
#include "core/geom/curve-fit.h"
#include "core/geom/thin-line.h"
#include "tests/core/fixture.h"

static IbLine *flat(IbCurve *curve) {
  IbLine *line = ib_curve_flatten(curve, IB_FLATNESS);
  ib_curve_free(curve);
  return line;
}

static void test_flattening_keeps_its_tolerance(void) {
  for (int i = 0; i < 20; i++) {
    g_autoptr(IbCurve) curve = random_curve(P(0, 0), 500);
    g_autoptr(IbLine) coarse = ib_curve_flatten(curve, 0.5f);
    g_autoptr(IbLine) fine = ib_curve_flatten(curve, 0.005f);
    g_assert_cmpfloat(lines_apart(coarse, fine), <=, 0.5);
    g_assert_cmpuint(coarse->n, <, fine->n);
  }
}

static void test_flattening_drops_empty_edges(void) {
  g_autoptr(IbLine) line = flat(OPEN(P(1, 1), P(1, 1), P(5, 1)));
  g_autoptr(IbLine) ring = flat(CLOSED(P(0, 0), P(9, 0), P(9, 9), P(0, 0)));
  g_autoptr(IbLine) dot = flat(CLOSED(P(3, 3), P(3, 3)));
  g_assert_cmpuint(line->n, ==, 2);
  g_assert_cmpuint(ring->n, ==, 3);
  g_assert_true(dot->n == 1 && !dot->closed);
}

static void test_length_area_and_centroid(void) {
  g_autoptr(IbLine) ring = flat(ellipse(P(30, 40), 100, 100, 16));
  assert_near(ib_line_length(ring), 200 * G_PI, 0.1);
  assert_near(ib_line_area(ring), 10000 * G_PI, 20);
  assert_at(ib_line_centroid(ring), P(30, 40), 0.01);
  g_assert_true(ib_line_contains(ring, P(120, 40)));
  g_assert_false(ib_line_contains(ring, P(120, 120)));
}

static void test_samples_ignore_node_spacing(void) {
  g_autoptr(IbLine) line = flat(OPEN(P(0, 0), P(1, 0), P(2, 0), P(100, 0)));
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  IbPoint points[5];
  ib_measure_sample(measure, 5, points);
  for (int i = 0; i < 5; i++)
    assert_at(points[i], P(25 * i, 0), 1e-4);
}

static void test_slices(void) {
  g_autoptr(IbLine) square = flat(CLOSED(P(0, 0), P(10, 0), P(10, 10), P(0, 10)));
  g_autoptr(IbMeasure) measure = ib_measure_new(square);
  g_autoptr(IbLine) back = ib_measure_slice(measure, 1.125, 0.875);
  g_assert_cmpuint(back->n, ==, 3);
  assert_at(back->points[0], P(5, 0), 1e-4);
  assert_at(back->points[1], P(0, 0), 1e-4);
  assert_at(back->points[2], P(0, 5), 1e-4);
}

static void test_crossing(void) {
  g_autoptr(IbLine) ring = flat(circle(P(0, 0), 100));
  g_autoptr(IbLine) inner = flat(circle(P(0, 0), 90));
  g_autoptr(IbLine) beside = flat(circle(P(33, 7), 100));
  g_autoptr(IbLine) bow = flat(CLOSED(P(0, 0), P(10, 10), P(10, 0), P(0, 10)));
  g_assert_false(ib_line_crosses(ring, ring) || ib_line_crosses(ring, inner));
  g_assert_true(ib_line_crosses(ring, beside) && ib_line_crosses(bow, bow));
}

static guint count_corners(IbCurve *curve) {
  g_autoptr(IbLine) line = flat(curve);
  g_autoptr(IbMeasure) measure = ib_measure_new(line);
  g_autoptr(GArray) corners = ib_corners_find(measure);
  return corners->len;
}

static void test_corners(void) {
  IbPoint star[60], shaky[200];
  for (int i = 0; i < 60; i++)
    star[i] = ib_polar(i % 2 ? 200 : 170, i * IB_PI / 30);
  for (int i = 0; i < 200; i++)
    shaky[i] = P(2 * i, random_between(-0.4f, 0.4f));
  g_assert_cmpuint(count_corners(circle(P(0, 0), 80)), ==, 0);
  g_assert_cmpuint(count_corners(circle(P(0, 0), 4)), ==, 0);
  g_assert_cmpuint(count_corners(curve_through(shaky, 200, FALSE)), ==, 0);
  g_assert_cmpuint(count_corners(curve_through(star, 60, TRUE)), ==, 60);
  g_assert_cmpuint(count_corners(CLOSED(P(0, 0), P(5, 0), P(90, 0), P(90, 40), P(0, 40))), ==, 4);
  g_assert_cmpuint(count_corners(OPEN(P(0, 0), P(100, 0), P(100, 30))), ==, 1);
}

static void test_fitted_curves_follow_with_few_nodes(void) {
  for (int i = 0; i < 30; i++) {
    g_autoptr(IbLine) line = flat(i == 0 ? circle(P(0, 0), 150) : random_curve(P(0, 0), 600));
    g_autoptr(IbCurve) curve = ib_curve_fit(line, 0.2f);
    g_autoptr(IbLine) again = ib_curve_flatten(curve, 0.01f);
    g_assert_cmpfloat(lines_apart(line, again), <, 0.3);
    g_assert_cmpuint(curve->n, <, line->n / 3);
  }
  g_autoptr(IbLine) box = flat(CLOSED(P(50, 0), P(90, 0), P(90, 40), P(0, 40), P(0, 0)));
  g_autoptr(IbCurve) curve = ib_curve_fit(box, 0.2f);
  g_assert_cmpuint(curve->n, ==, 4);
}

static void test_resampling_spaces_anchors_evenly(void) {
  g_autoptr(IbLine) ring = flat(ellipse(P(0, 0), 100, 100, 12));
  g_autoptr(IbMeasure) measure = ib_measure_new(ring);
  g_autoptr(IbCurve) curve = ib_curve_resample(measure, (guint)ib_measure_steps(measure, 63));
  g_autoptr(IbLine) again = ib_curve_flatten(curve, 0.01f);
  g_assert_true(curve->closed && curve->n == 10);
  for (guint i = 0; i < 10; i++)
    assert_at(curve->nodes[i].anchor, ib_polar(100, i * IB_PI / 5), 0.1);
  g_assert_cmpfloat(lines_apart(ring, again), <, 0.15);
}

static void test_blur_keeps_ink_and_adds_its_variance(void) {
  g_autoptr(IbCoverage) coverage = ib_coverage_new((IbRect){0, 0, 80, 80});
  g_autoptr(IbLine) line = flat(OPEN(P(-50, 40), P(150, 40)));
  ib_coverage_stroke(coverage, line, &(IbPen){.width = 10}, NULL, 1);
  ib_coverage_blur(coverage, 3);
  double ink = 0, spread = 0;
  for (int y = 0; y < 80; y++) {
    double cover = *ib_coverage_pixel(coverage, 40, y) / 255.0;
    ink += cover;
    spread += cover * (y - 39.5) * (y - 39.5);
  }
  assert_near(ink, 10, 0.05);
  assert_near(spread / ink, 99 / 12.0 + 9, 0.3);
}

static void test_thin_lines_match_cairos(void) {
  IbRect rect = {-20, 30, 150, 120};
  for (int round = 0; round < 40; round++) {
    g_autoptr(IbCurve) curve =
        random_curve(P(random_between(0, 100), random_between(50, 130)), 200);
    g_autoptr(IbLine) line = ib_curve_flatten(curve, IB_FLATNESS);
    IbPen pen = {.width = random_between(1, 8)};
    g_autoptr(IbCoverage) ours = ib_coverage_new(rect);
    g_autoptr(IbCoverage) cairos = ib_coverage_new(rect);
    float opacity = round % 2 ? 1 : 0.5f;
    ib_coverage_thin_lines(ours, (const IbLine *[]){line}, 1, pen.width, opacity);
    ib_coverage_stroke(cairos, line, &pen, NULL, opacity);
    double ink = 0, more = 0, apart = 0;
    for (int i = 0; i < rect.height * ours->stride; i++) {
      ink += cairos->data[i];
      more += ours->data[i] - cairos->data[i];
      apart += abs(ours->data[i] - cairos->data[i]);
    }
    assert_near(more / ink, 0, 0.02);
    g_assert_cmpfloat(apart / ink * pen.width, <, 0.15);
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/curve/tolerance", test_flattening_keeps_its_tolerance);
  g_test_add_func("/curve/empty-edges", test_flattening_drops_empty_edges);
  g_test_add_func("/line/measures", test_length_area_and_centroid);
  g_test_add_func("/line/crossing", test_crossing);
  g_test_add_func("/measure/samples", test_samples_ignore_node_spacing);
  g_test_add_func("/measure/slices", test_slices);
  g_test_add_func("/corners/count", test_corners);
  g_test_add_func("/curve-fit/fit", test_fitted_curves_follow_with_few_nodes);
  g_test_add_func("/curve-fit/resample", test_resampling_spaces_anchors_evenly);
  g_test_add_func("/coverage/blur", test_blur_keeps_ink_and_adds_its_variance);
  g_test_add_func("/geom/thin-lines-match-cairos", test_thin_lines_match_cairos);
  return g_test_run();
}
