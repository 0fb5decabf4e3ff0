/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Ink here is dashed by cairo, as GIMP's is. tests/gimp/test_dashes.py has GIMP's own. */

#include <cairo.h>

#include "core/edit/edit.h"
#include "tests/core/documents.h"
#include "tests/core/scenes.h"

/* GIMP's patterns, in line widths. */
static const IbDashes presets[] = {
    {2, 0, {9, 3}}, {2, 0, {6, 6}}, {2, 0, {3, 9}},       {2, 0, {1, 5}},
    {2, 0, {1, 3}}, {2, 0, {1, 1}}, {4, 0, {7, 2, 1, 2}}, {6, 0, {7, 1, 1, 1, 1, 1}},
};

static IbPen dashed(const IbDashes *pattern, float width, IbCap cap) {
  return (IbPen){width, 0, cap, IB_JOIN_MITER, ib_dashes_scale(pattern, width)};
}

static void stroke_with_cairo(IbCoverage *coverage, const IbLine *line, const IbPen *pen) {
  double lengths[IB_MAX_DASHES];
  for (guint i = 0; i < pen->dashes.n; i++)
    lengths[i] = pen->dashes.lengths[i];
  cairo_set_dash(coverage->cairo, lengths, (int)pen->dashes.n, pen->dashes.offset);
  ib_coverage_stroke(coverage, line, pen, NULL, 1);
}

/* Strokes the curve on the image's first layer, which covers the canvas. */
static void ink(IbSnapshot *image, const IbCurve *curve, IbPen pen, IbColor color) {
  g_autoptr(IbLine) line = ib_curve_flatten(curve, IB_FLATNESS);
  IbRect rect = ib_rect_intersect(ib_line_bounds(line, ib_pen_reach(&pen)), image->canvas);
  g_autoptr(IbCoverage) coverage = ib_coverage_new(rect);
  stroke_with_cairo(coverage, line, &pen);
  IbPixels *pixels = ((IbLayer *)image->layers->pdata[0])->picture.pixels;
  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++) {
      float cover = *ib_coverage_pixel(coverage, x, y) / 255.0f;
      if (cover == 0)
        continue;
      IbColor painted = ib_color_over(ib_color_scale(color, cover), color_at(pixels, x, y));
      ib_pixels_set(pixels, x, y, 1, &painted);
    }
}

/* A key "a" whose path is that curve, which it takes over, in black ink; and an empty key. */
static IbSnapshot *inked(IbCurve *curve, IbPen pen, IbColor ground) {
  IbSnapshot *image = new_image();
  IbLayer *layer = add_layer(image, "a");
  layer->picture.pixels = ib_pixels_new(image->canvas, image->format);
  g_autofree IbColor *row = g_new(IbColor, image->canvas.width);
  for (int x = 0; x < image->canvas.width; x++)
    row[x] = ground;
  for (int y = 0; y < image->canvas.height; y++)
    ib_pixels_set(layer->picture.pixels, 0, y, image->canvas.width, row);
  add_path(image, "a", curve);
  add_key(image, "b", bar(10));
  ink(image, curve, pen, black);
  return image;
}

/* The stroke of the path "a", whose key must have been read as strokes. */
static const IbStroke *read_back(const IbAnimation *animation) {
  const IbKeyArt *key = ib_art_key(lead_of(animation), 0);
  for (guint i = 0; key->draws_strokes && i < key->strokes->len; i++)
    if (g_str_equal(((IbStroke *)key->strokes->pdata[i])->path->item.name, "a"))
      return key->strokes->pdata[i];
  return NULL;
}

/* How much the stroke's pen draws differently from `pen`, as a share of what that draws. */
static double difference(const IbStroke *stroke, const IbPen *pen) {
  IbRect rect = ib_line_bounds(stroke->line, 2 * pen->width);
  g_autoptr(IbCoverage) wanted = ib_coverage_new(rect);
  g_autoptr(IbCoverage) got = ib_coverage_new(rect);
  stroke_with_cairo(wanted, stroke->line, pen);
  ib_coverage_stroke_dashed(got, stroke->measure, &stroke->style.pen);
  double apart = 0, all = 0;
  for (int i = 0; i < rect.height * got->stride; i++) {
    apart += abs(got->data[i] - wanted->data[i]);
    all += wanted->data[i];
  }
  return apart / all;
}

static void assert_reads(IbCurve *curve, IbPen pen, IbColor ground) {
  g_autoptr(IbSnapshot) image = inked(curve, pen, ground);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  const IbStroke *stroke = read_back(animation);
  g_assert_nonnull(stroke);
  g_assert_cmpuint(stroke->style.pen.dashes.n, >, 0);
  g_assert_cmpfloat(difference(stroke, &pen), <, 0.06);
  assert_color(stroke->style.color, black);
  g_assert_false(ib_style_has_fill(&stroke->style));
}

static IbCurve *any_curve(int kind) {
  float a = random_between(0, 30), b = random_between(0, 30);
  switch (kind % 4) {
  case 0:
    return OPEN(P(40 + a, 200), P(140, 90 + b), P(200 + b, 230), P(350, 150 + a));
  case 1:
    return ellipse(P(200, 200), 60 + a, 50 + b, 4);
  case 2:
    return CLOSED(P(100, 100), P(200 + a, 100), P(200 + a, 180 + b), P(100, 180 + b));
  default:
    return random_curve(P(200, 200), 190);
  }
}

static void test_gimps_patterns_with_each_cap(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(presets); i++)
    for (IbCap cap = IB_CAP_ROUND; cap <= IB_CAP_SQUARE; cap++) {
      /* Square caps close a gap of one width. */
      gboolean shows = cap != IB_CAP_SQUARE || presets[i].lengths[1] > 1;
      for (int kind = 0; shows && kind < 4; kind++)
        assert_reads(any_curve(kind), dashed(&presets[i], random_between(2, 12), cap),
                     g_test_rand_bit() ? white : (IbColor){0});
    }
}

static void test_other_patterns_and_offsets(void) {
  for (int round = 0; round < 24; round++) {
    IbDashes pattern = {round % 2 ? 2 : 4, random_between(0, 3), {0}};
    for (guint i = 0; i < pattern.n; i++)
      pattern.lengths[i] = i % 2 ? random_between(2, 3) : random_between(1, 2) + (i ? 0 : 2);
    assert_reads(any_curve(round % 3), dashed(&pattern, random_between(4, 7), round / 8), white);
  }
}

static void test_a_line_too_short_to_repeat(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(presets); i++)
    assert_reads(OPEN(P(100, 100), P(180, 130)), dashed(&presets[i], 6, IB_CAP_BUTT), white);
}

static void test_a_wide_dashed_rectangle_keeps_its_mitres(void) {
  g_autoptr(IbSnapshot) image = inked(CLOSED(P(100, 100), P(205, 100), P(205, 194), P(100, 194)),
                                      dashed(&presets[6], 16, IB_CAP_BUTT), white);
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_nonnull(read_back(animation));
  g_assert_cmpint(read_back(animation)->style.pen.join, ==, IB_JOIN_MITER);
}

static void test_a_dash_that_starts_at_the_very_end(void) {
  for (int past = -1; past <= 1; past++)
    assert_reads(OPEN(P(50, 100), P(290 + 0.2f * past, 100)),
                 dashed(&(IbDashes){2, 0, {2, 3}}, 8, IB_CAP_ROUND), white);
}

/* The posts are in front in the ink, whichever way round their path is stacked. */
static void test_a_line_behind_a_fence_is_solid(void) {
  for (int round = 0; round < 12; round++) {
    g_autoptr(IbSnapshot) image =
        inked(OPEN(P(40, 200), P(360, 205)), (IbPen){.width = 5}, round % 3 ? (IbColor){0} : white);
    IbPath *fence = add_path(image, "a: fence", NULL);
    for (int x = 60; x < 350; x += 30) {
      IbCurve *post = OPEN(P(x, 150), P(x, 250));
      g_ptr_array_add(fence->curves, post);
      ink(image, post, (IbPen){.width = 4 + round}, round / 2 % 2 ? red : black);
    }
    if (round % 2)
      g_ptr_array_insert(image->paths, 0, g_ptr_array_steal_index(image->paths, 2));
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    const IbKeyArt *key = ib_art_key(lead_of(animation), 0);
    for (guint i = 0; i < key->strokes->len; i++)
      g_assert_cmpuint(((IbStroke *)key->strokes->pdata[i])->style.pen.dashes.n, ==, 0);
  }
}

static void test_a_line_with_pieces_rubbed_out_is_not_dashed(void) {
  g_autoptr(IbSnapshot) image = inked(OPEN(P(40, 200), P(360, 200)), (IbPen){.width = 5}, white);
  for (const float *x = (float[]){80, 125, 240, 310, 0}; *x; x++) {
    g_autoptr(IbCurve) rubber = OPEN(P(*x, 190), P(*x, 210));
    ink(image, rubber, (IbPen){.width = 10}, white);
  }
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  const IbStroke *stroke = ib_art_key(lead_of(animation), 0)->strokes->pdata[0];
  g_assert_cmpuint(stroke->style.pen.dashes.n, ==, 0);
}

static void test_dashes_that_are_crossed(void) {
  IbPen pen = dashed(&presets[6], 4, IB_CAP_BUTT);
  g_autoptr(IbSnapshot) image = inked(circle(P(200, 200), 100), pen, white);
  for (int i = 0; i < 4; i++) {
    IbCurve *other = OPEN(P(50, 120 + 45 * i), P(350, 140 + 40 * i));
    add_path(image, "a: across", other);
    ink(image, other, (IbPen){.width = 9}, i % 2 ? red : black);
  }
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  g_assert_nonnull(read_back(animation));
  g_assert_cmpfloat(difference(read_back(animation), &pen), <, 0.06);
}

static void test_dashes_stay_when_ink_becomes_styles(void) {
  IbSnapshot *image =
      inked(bar(100), dashed(&(IbDashes){2, 0, {3, 2}}, 6, IB_CAP_BUTT), (IbColor){0});
  g_autoptr(IbPreparedScene) prepared = open_image(image);
  EDIT(prepared, 0, ib_edit_ink_to_styles(edit, ib_scene_key(edit->scene, 0)));
  g_autoptr(IbPreparedScene) again = open_image(saved(prepared));
  g_autoptr(IbDrawing) drawing = ib_prepared_at(again, 0);
  const IbDrawnStroke *drawn = ib_drawing_stroke(drawing, 0);
  g_assert_false(drawn->hidden);
  g_assert_true(ib_dashes_equal(&drawn->style.pen.dashes, &(IbDashes){2, 0, {18, 12}}, 0.2f));
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/dashed-ink/gimps-patterns", test_gimps_patterns_with_each_cap);
  g_test_add_func("/dashed-ink/other-patterns", test_other_patterns_and_offsets);
  g_test_add_func("/dashed-ink/too-short-to-repeat", test_a_line_too_short_to_repeat);
  g_test_add_func("/dashed-ink/mitres", test_a_wide_dashed_rectangle_keeps_its_mitres);
  g_test_add_func("/dashed-ink/at-the-very-end", test_a_dash_that_starts_at_the_very_end);
  g_test_add_func("/dashed-ink/behind-a-fence", test_a_line_behind_a_fence_is_solid);
  g_test_add_func("/dashed-ink/rubbed-out", test_a_line_with_pieces_rubbed_out_is_not_dashed);
  g_test_add_func("/dashed-ink/crossed", test_dashes_that_are_crossed);
  g_test_add_func("/dashed-ink/become-styles", test_dashes_stay_when_ink_becomes_styles);
  return g_test_run();
}
