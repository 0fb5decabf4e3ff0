/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From a hand's samples to a stroke, and on to its pixels. */

#include "core/edit/editor-renderer.h"
#include "core/edit/freehand.h"
#include "core/edit/strokes.h"
#include "tests/core/scenes.h"

#define WIDTH 20

static void test_corner_ring_and_dot(void) {
  IbPenSample samples[201];
  for (int i = 0; i <= 200; i++) {
    IbPoint exact = i < 100 ? P(2 * i, 0) : P(200, 2 * (i - 100));
    samples[i] = (IbPenSample){
        ib_add(exact, P(random_between(-0.7, 0.7), random_between(-0.7, 0.7))), i / 200.0f};
  }
  g_auto(IbShape) corner = ib_freehand(samples, 201, 1);
  g_autoptr(IbLine) line = ib_curve_flatten(corner.curve, IB_FLATNESS);
  g_autoptr(IbLine) meant = ib_line_new(POINTS(P(0, 0), P(200, 0), P(200, 200)), FALSE);
  g_assert_cmpuint(corner.curve->n, <=, 6);
  g_assert_cmpfloat(lines_apart(line, meant), <, 2.5);
  assert_near(g_array_index(corner.pressure, float, 0), ib_pen_factor(0), 0.01);
  assert_near(g_array_index(corner.pressure, float, corner.pressure->len - 1), ib_pen_factor(1),
              0.01);

  for (int i = 0; i <= 200; i++)
    samples[i] = (IbPenSample){heading(80, 1.78f * i), -1};
  g_auto(IbShape) ring = ib_freehand(samples, 201, 1);
  g_auto(IbShape) dot = ib_freehand(samples, 1, 1);
  g_assert_true(ring.curve->closed && !ring.pressure);
  g_assert_cmpuint(ring.curve->n, ==, 4);
  g_assert_cmpuint(dot.curve->n, ==, 1);
}

/* As a tablet reports a stroke from x = 50 to 350: it rests while the nib goes down, starts and
 * ends slowly, repeats places, and has 1024 levels with a little noise. */
static GArray *record_stroke(void) {
  GArray *samples = g_array_new(FALSE, FALSE, sizeof(IbPenSample));
  for (int i = -5; i <= 155; i++) {
    float way = (1 - cosf(IB_PI * ib_clamp01(i / 150.0f))) / 2;
    float pressure = 0.05f + 0.9f * sinf(IB_PI * way) + random_between(-0.01, 0.01);
    IbPenSample sample = {P(roundf(50 + 300 * way), 100 + random_between(-0.3, 0.3)),
                          roundf(1023 * pressure) / 1023};
    g_array_append_val(samples, sample);
  }
  return samples;
}

static IbPreparedScene *replay(const IbPenSample *samples, guint n) {
  IbPreparedScene *prepared = open_image(new_image());
  g_auto(IbShape) shape = ib_freehand(samples, n, 1);
  shape.style = (IbStyle){.color = {.a = 1}, .pen = {.width = WIDTH}};
  EDIT(prepared, 0, g_array_unref(ib_edit_add_shapes(edit, &shape, 1)));
  return prepared;
}

/* The pixels of ink down a column of the first frame. */
static double thickness(const IbPreparedScene *prepared, int x) {
  g_autoptr(IbEditorRenderer) renderer = ib_editor_renderer_new();
  g_autoptr(IbDrawList) list = ib_prepared_tweaked(prepared, 0, NULL);
  int scale;
  g_autoptr(cairo_surface_t) frame = ib_editor_renderer_render(
      renderer, prepared, list, (IbQuality){1, G_MAXINT16, .is_bare = TRUE}, &scale);
  const guint32 *words = (const guint32 *)cairo_image_surface_get_data(frame);
  double sum = 0;
  for (int y = 0; y < cairo_image_surface_get_height(frame); y++)
    sum += (words[y * cairo_image_surface_get_width(frame) + x] >> 24) / 255.0;
  return sum;
}

static void assert_follows_the_pen(const IbPreparedScene *prepared) {
  for (int x = 80; x <= 320; x += 40)
    assert_near(thickness(prepared, x),
                WIDTH * ib_pen_factor(0.05f + 0.9f * sinf(IB_PI * (x - 50) / 300)), 1.5);
}

static void test_pressure_sets_the_width_and_is_saved(void) {
  g_autoptr(GArray) samples = record_stroke();
  g_autoptr(IbPreparedScene) prepared = replay((IbPenSample *)samples->data, samples->len);
  assert_follows_the_pen(prepared);
  g_autoptr(IbPreparedScene) reopened = open_image(saved(prepared));
  assert_follows_the_pen(reopened);
}

static void test_a_nudged_mouse_leaves_no_dent(void) {
  g_autoptr(GArray) samples = record_stroke();
  for (guint i = 78; i < 83; i++)
    g_array_index(samples, IbPenSample, i).pressure = -1;
  g_autoptr(IbPreparedScene) prepared = replay((IbPenSample *)samples->data, samples->len);
  assert_follows_the_pen(prepared);
}

static void test_a_tap_is_as_large_as_it_was_hard(void) {
  IbPenSample tap[] = {{P(100, 100), 0.02f}, {P(100, 100), 0.3f}, {P(100, 100), 0.1f}};
  g_autoptr(IbPreparedScene) prepared = replay(tap, G_N_ELEMENTS(tap));
  assert_near(thickness(prepared, 100), WIDTH * ib_pen_factor(0.3f), 1);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/edit-pen/corner-ring-and-dot", test_corner_ring_and_dot);
  g_test_add_func("/edit-pen/pressure-sets-the-width-and-is-saved",
                  test_pressure_sets_the_width_and_is_saved);
  g_test_add_func("/edit-pen/a-nudged-mouse-leaves-no-dent", test_a_nudged_mouse_leaves_no_dent);
  g_test_add_func("/edit-pen/a-tap-is-as-large-as-it-was-hard",
                  test_a_tap_is_as_large_as_it_was_hard);
  return g_test_run();
}
