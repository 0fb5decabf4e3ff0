/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Dashes as a style: patterns, drawing, motion, the document and the clipboard. */

#include "core/edit/svg.h"
#include "core/geom/gaps.h"
#include "core/model/dash-tween.h"
#include "tests/core/documents.h"
#include "tests/core/scenes.h"

#define LENGTHS(...) (float[]){__VA_ARGS__}, G_N_ELEMENTS(((float[]){__VA_ARGS__}))
#define assert_dashes(got, ...) g_assert_true(is_pattern(got, (IbDashes){__VA_ARGS__}))

static gboolean is_pattern(IbDashes got, IbDashes wanted) {
  return ib_dashes_equal(&got, &wanted, 2e-3f);
}

static void test_a_pattern_has_one_form(void) {
  assert_dashes(ib_dashes_new(LENGTHS(1, 5, 1, 5), 0), 2, 0, {1, 5});
  assert_dashes(ib_dashes_new(LENGTHS(1, 2, 3), 4), 6, 4, {1, 2, 3, 1, 2, 3});
  assert_dashes(ib_dashes_new(LENGTHS(2, 0, 3, 4, 1, 0), 0), 2, 1, {6, 4});
  assert_dashes(ib_dashes_new(LENGTHS(5, 0), 3), 0);
  assert_dashes(ib_dashes_new(LENGTHS(5, -1), 0), 0);
  assert_dashes(ib_dashes_new(NULL, 0, 0), 0);
}

/* Keys "a" and "b" of those curves, in those styles. */
static IbSnapshot *two_keys(IbCurve *a, const char *first, IbCurve *b, const char *second) {
  IbSnapshot *image = new_image();
  add_key(image, "a", a);
  add_key(image, "b", b);
  g_autofree char *styles =
      g_strdup_printf("'styles': [{'path': 'a', %s}, {'path': 'b', %s}]", first, second);
  set_document(image, styles);
  return image;
}

static IbPixels *bar_in(const char *style, const IbSettings *settings) {
  g_autoptr(IbSnapshot) image = two_keys(bar(100), style, bar(100), style);
  g_autoptr(IbAnimation) animation = animate(image, settings);
  return render(animation, 0.5);
}

static void test_each_pen_draws_its_dashes(void) {
  static const struct {
    const char *style;
    double area;
  } cases[] = {
      {"'width': 10, 'cap': 'butt', 'dashes': [20, 25]", 1000},
      {"'width': 10, 'cap': 'square', 'dashes': [10, 35]", 1000},
      {"'width': 10, 'dashes': [0, 45]", 125 * G_PI},
      {"'width': 10, 'cap': 'butt', 'dashes': [20, 25], 'dash-offset': 10", 900},
      {"'width': 10, 'cap': 'butt', 'dashes': [20, 25], 'dash-offset': -30", 850},
      {"'width': 2, 'dashes': [10, 35]", 100 + 5 * G_PI},
      {"'width': 10, 'cap': 'butt', 'dashes': [20, 25], 'pressure': [0, 2]", 1000},
      {"'width': 10, 'cap': 'square', 'dashes': [10, 35], 'pressure': [1, 1]", 1000},
      {"'width': 10, 'cap': 'butt', 'dashes': [0.001, 0.003]", 500},
      {"'width': 10, 'cap': 'butt', 'dashes': []", 2000},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(IbPixels) frame = bar_in(cases[i].style, NULL);
    assert_near(total_alpha(frame), cases[i].area, 0.02 * cases[i].area);
  }
}

static void test_pixel_art_has_whole_pixels(void) {
  IbSettings settings = ib_settings_default();
  settings.pixel_art = TRUE;
  g_autoptr(IbPixels) frame = bar_in("'width': 2, 'cap': 'butt', 'dashes': [2.2, 1.8]", &settings);
  for (int x = 100; x < 300; x++)
    g_assert_cmpfloat(color_at(frame, x, 100).a, ==, x % 4 < 2);
}

static void test_a_view_magnifies_dashes(void) {
  const char *style = "'dashes': [20, 10], 'dash-offset': 5";
  g_autoptr(IbSnapshot) image = two_keys(bar(100), style, bar(150), style);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_autoptr(IbDrawList) list = list_at(animation, 0.5);
  g_autoptr(IbDrawList) viewed = ib_draw_list_viewed(list, (IbAffine){P(2, 0), P(0, 2), P(0, 0)});
  assert_dashes(ib_drawing_stroke(ib_draw_list_drawing(viewed, 0), 0)->style.pen.dashes, 2, 10,
                {40, 20});
}

#define AREA ((IbRect){80, 80, 240, 120})

static IbCoverage *cover(const IbDrawnStroke *drawn) {
  IbCoverage *coverage = ib_coverage_new(AREA);
  g_autoptr(IbMeasure) measure = ib_measure_new(drawn->line);
  IbPen pen = drawn->style.pen;
  if (pen.dashes.n == 0) {
    ib_coverage_stroke(coverage, drawn->line, &pen, NULL, 1);
    return coverage;
  }
  g_autoptr(GArray) dashes = ib_dashes_cut(&pen, measure, &drawn->dash_breaks);
  for (guint i = 0; i < dashes->len; i++) {
    IbDash dash = g_array_index(dashes, IbDash, i);
    g_autoptr(IbLine) line = ib_dash_line(dash, measure, NULL, NULL);
    pen.width = drawn->style.pen.width * dash.scale;
    ib_coverage_stroke(coverage, line, &pen, NULL, 1);
  }
  return coverage;
}

/* The pixels that are inked in one and bare in the other. */
static int count_flipped(const IbCoverage *a, const IbCoverage *b) {
  int count = 0;
  for (int i = 0; i < a->rect.height * a->stride; i++)
    count += abs(a->data[i] - b->data[i]) > 200;
  return count;
}

/* Two strokes, and the `u` of each at the ends of the line that is blended from them. */
typedef struct {
  IbStroke *strokes[2];
  double ends[2][2];
} Motion;

static IbStroke *new_stroke(IbCurve *curve, IbCap cap, IbDashes dashes) {
  g_autoptr(GPtrArray) curves = g_ptr_array_new_with_free_func((GDestroyNotify)ib_curve_free);
  g_ptr_array_add(curves, curve);
  return ib_stroke_new(
      &(IbPath){.curves = curves}, 0,
      &(IbStyle){.color = black, .pen = {.width = 6, .cap = cap, .dashes = dashes}});
}

static IbCoverage *cover_at(const Motion *motion, float t) {
  IbStroke *const *strokes = motion->strokes;
  gboolean closed = strokes[0]->line->closed;
  g_autoptr(IbLine) line = ib_line_new(NULL, 200 + !closed, closed);
  for (guint i = 0; i < line->n; i++) {
    IbPoint at[2];
    for (int key = 0; key < 2; key++)
      at[key] = ib_measure_point(strokes[key]->measure,
                                 ib_mix(motion->ends[key][0], motion->ends[key][1], i / 200.0f));
    line->points[i] = ib_lerp(at[0], at[1], t);
  }
  IbDrawnStroke drawn = {strokes[0], strokes[1], line,
                         .style = ib_style_mix(&strokes[0]->style, &strokes[1]->style, t)};
  ib_tween_dashes(&drawn, motion->ends, t);
  return cover(&drawn);
}

/* The dashes are each key's own at that key, and no pixel flips in any small step between. */
static void assert_smooth(Motion motion) {
  for (int key = 0; key < 2; key++) {
    const IbStroke *stroke = motion.strokes[key];
    g_autoptr(IbCoverage) own =
        cover(&(IbDrawnStroke){.line = stroke->line, .style = stroke->style});
    g_autoptr(IbCoverage) blended = cover_at(&motion, key);
    g_assert_cmpint(count_flipped(own, blended), ==, 0);
  }
  g_autoptr(IbCoverage) before = cover_at(&motion, 0);
  for (int step = 1; step <= 150; step++) {
    IbCoverage *now = cover_at(&motion, step / 150.0f);
    g_assert_cmpint(count_flipped(before, now), <=, 2);
    ib_coverage_free(before);
    before = now;
  }
  ib_stroke_free(motion.strokes[0]);
  ib_stroke_free(motion.strokes[1]);
}

static const IbDashes solid, dashes = {2, 0, {18, 12}}, dots = {2, 0, {1, 13}},
                             dash_dot = {4, 0, {21, 8, 3, 14}};

static void test_patterns_blend_smoothly(void) {
  const IbDashes *patterns[] = {&solid, &dashes, &dash_dot, &dots, &solid};
  for (gsize i = 0; i + 1 < G_N_ELEMENTS(patterns); i++)
    for (IbCap cap = IB_CAP_ROUND; cap <= IB_CAP_BUTT; cap++)
      assert_smooth((Motion){{new_stroke(OPEN(P(100, 100), P(297, 100)), cap, *patterns[i]),
                              new_stroke(OPEN(P(100, 100), P(297, 100)), cap, *patterns[i + 1])},
                             {{0, 1}, {0, 1}}});
}

static void test_a_line_grows_and_is_reversed_smoothly(void) {
  for (IbCap cap = IB_CAP_ROUND; cap <= IB_CAP_SQUARE; cap++)
    assert_smooth((Motion){{new_stroke(OPEN(P(100, 100), P(225, 100)), cap, dash_dot),
                            new_stroke(OPEN(P(275, 100), P(100, 100)), cap, dash_dot)},
                           {{0, 1}, {1, 0}}});
}

static void test_rings_that_start_elsewhere_blend_smoothly(void) {
  IbPoint centre = P(200, 140);
  for (int way = -1; way <= 1; way += 2) {
    IbCurve *ring = moved(circle(centre, 47), centre, P(0, 1), P(0, 0));
    IbStroke *second = new_stroke(way < 0 ? reversed(ring) : ring, IB_CAP_BUTT, dashes);
    IbStroke *first = new_stroke(circle(centre, 40), IB_CAP_BUTT, dashes);
    double start = ib_measure_nearest(second->measure, first->line->points[0]);
    assert_smooth((Motion){{first, second}, {{0, 1}, {start, start + way}}});
  }
}

static void test_dashes_keep_still_at_the_end_that_does(void) {
  Motion motion = {{new_stroke(OPEN(P(220, 100), P(310, 100)), IB_CAP_BUTT, dashes),
                    new_stroke(OPEN(P(100, 100), P(310, 100)), IB_CAP_BUTT, dashes)},
                   {{0, 1}, {0, 1}}};
  g_autoptr(IbCoverage) coverage = cover_at(&motion, 0.4f);
  for (int x = 175; x < 310; x++)
    assert_near(*ib_coverage_pixel(coverage, x, 100), (x - 100) % 30 < 18 ? 255 : 0, 4);
  ib_stroke_free(motion.strokes[0]);
  ib_stroke_free(motion.strokes[1]);
}

static void test_dashes_keep_still_as_a_line_is_drawn_on(void) {
  IbStroke *stroke = new_stroke(bar(100), IB_CAP_BUTT, dashes);
  g_autoptr(IbLine) line = ib_measure_slice(stroke->measure, 0.2, 0.8);
  IbDrawnStroke drawn = {.to = stroke, .line = line, .style = stroke->style};
  ib_tween_dashes(&drawn, (const double[2][2]){{0, 0}, {0.2, 0.8}}, 0.6f);
  assert_dashes(drawn.style.pen.dashes, 2, 10, {18, 12});
  ib_stroke_free(stroke);
}

static void test_a_copy_of_a_ring_starts_at_its_seam(void) {
  IbStroke *ring = new_stroke(circle(P(200, 140), 45), IB_CAP_BUTT, dash_dot);
  g_autoptr(IbLine) line = ib_measure_slice(ring->measure, 1.3, 0.3);
  line->n--;
  line->closed = TRUE;
  IbDrawnStroke drawn = {ring, ring, line, .style = ring->style};
  ib_tween_dashes(&drawn, (const double[2][2]){{1.3, 0.3}, {1.3, 0.3}}, 0);
  IbDrawnStroke copy = ib_drawn_stroke_from_seam(&drawn);
  g_autoptr(IbCoverage) own = cover(&(IbDrawnStroke){.line = ring->line, .style = ring->style});
  g_autoptr(IbCoverage) got = cover(&copy);
  g_assert_cmpint(count_flipped(own, got), ==, 0);
  ib_line_free(copy.line);
  ib_stroke_free(ring);
}

static void test_a_solid_line_opens_its_gaps_evenly(void) {
  g_autoptr(IbSnapshot) image =
      two_keys(bar(100), "'width': 4", bar(100), "'width': 4, 'cap': 'butt', 'dashes': [20, 20]");
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int step = 1; step < 4; step++) {
    g_autoptr(IbPixels) frame = render(animation, step / 4.0);
    assert_near(total_alpha(frame), 800 - 100 * step, 4);
  }
}

static void test_the_document_refuses_bad_dashes(void) {
  static const char *const cases[][2] = {
      {"'dashes': [1, 2, 3]", "pairs"},
      {"'dashes': [1, -2]", "dashes[1]"},
      {"'dashes': 4", "pairs"},
      {"'dashes': [1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]", "12 pairs"},
      {"'dash-offset': 4", "dashes” is missing"},
  };
  g_autoptr(IbSnapshot) image = three_keys();
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *quoted =
        g_strdup_printf("{'version': 1, 'styles': [{'path': 'a', %s}]}", cases[i][0]);
    g_autofree char *text = double_quoted(quoted), *message = try_document(image, text);
    g_assert_nonnull(message);
    assert_holds(message, cases[i][1]);
  }
}

static void test_dashes_are_copied_pasted_and_saved(void) {
  const char *style = "'dashes': [12, 3.5, 0, 3.5], 'dash-offset': 2";
  IbSnapshot *image = two_keys(bar(100), style, bar(200), style);
  g_autoptr(IbPreparedScene) source = open_image(image);
  g_autoptr(IbEdit) copying = ib_edit_new(source, 0);
  g_autoptr(GArray) copies = ib_edit_copy_shapes(copying, just(chain_number(source, 0, 0)));
  g_autofree char *svg = ib_shapes_to_svg(copies, image);
  g_autoptr(GArray) shapes = ib_shapes_from_svg(svg, strlen(svg), image, NULL);

  g_autoptr(IbPreparedScene) prepared = open_image(new_image());
  EDIT(prepared, 0, g_array_unref(ib_edit_add_shapes(edit, (IbShape *)shapes->data, shapes->len)));
  g_autoptr(IbPreparedScene) again = open_image(saved(prepared));
  g_autoptr(IbDrawing) drawing = ib_prepared_at(again, 0);
  assert_dashes(ib_drawing_stroke(drawing, 0)->style.pen.dashes, 4, 2, {12, 3.5f, 0, 3.5f});
}

static void test_dashes_of_other_programs(void) {
  const char *svg = "<svg><g style='stroke-dasharray: 3px, 6pt' stroke-dashoffset='1'>"
                    "<path d='M0 0h9' transform='scale(2)'/>"
                    "<path d='M0 0h9' stroke-dasharray='5'/>"
                    "<path d='M0 0h9' stroke-dasharray='none'/></g></svg>";
  g_autoptr(IbSnapshot) image = new_image();
  g_autoptr(GArray) shapes = ib_shapes_from_svg(svg, strlen(svg), image, NULL);
  assert_dashes(g_array_index(shapes, IbShape, 0).style.pen.dashes, 2, 2, {6, 16});
  assert_dashes(g_array_index(shapes, IbShape, 1).style.pen.dashes, 2, 1, {5, 5});
  assert_dashes(g_array_index(shapes, IbShape, 2).style.pen.dashes, 0);
}

static void test_a_partly_hidden_line_that_widens_has_no_gaps(void) {
  float widths[98];
  for (guint i = 0; i < G_N_ELEMENTS(widths); i++)
    widths[i] = i % 3 == 0 ? NAN : 1 + 0.09f * i + 0.06f * (i % 3);
  g_assert_false(ib_gaps_find(&(IbWidths){widths, G_N_ELEMENTS(widths), 1}, &(IbGaps){0}));
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/dashes/one-form", test_a_pattern_has_one_form);
  g_test_add_func("/dashes/each-pen", test_each_pen_draws_its_dashes);
  g_test_add_func("/dashes/pixel-art", test_pixel_art_has_whole_pixels);
  g_test_add_func("/dashes/a-view-magnifies-them", test_a_view_magnifies_dashes);
  g_test_add_func("/dashes/patterns-blend", test_patterns_blend_smoothly);
  g_test_add_func("/dashes/grown-and-reversed", test_a_line_grows_and_is_reversed_smoothly);
  g_test_add_func("/dashes/rings", test_rings_that_start_elsewhere_blend_smoothly);
  g_test_add_func("/dashes/still-end", test_dashes_keep_still_at_the_end_that_does);
  g_test_add_func("/dashes/drawn-on", test_dashes_keep_still_as_a_line_is_drawn_on);
  g_test_add_func("/dashes/copy-of-a-ring", test_a_copy_of_a_ring_starts_at_its_seam);
  g_test_add_func("/dashes/gaps-open-evenly", test_a_solid_line_opens_its_gaps_evenly);
  g_test_add_func("/dashes/bad-documents", test_the_document_refuses_bad_dashes);
  g_test_add_func("/dashes/copied-pasted-and-saved", test_dashes_are_copied_pasted_and_saved);
  g_test_add_func("/dashes/other-programs", test_dashes_of_other_programs);
  g_test_add_func("/dashes/steady-widening", test_a_partly_hidden_line_that_widens_has_no_gaps);
  return g_test_run();
}
