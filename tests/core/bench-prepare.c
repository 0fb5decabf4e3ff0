/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times the work that is done once for a run: pairing strokes, and binding a figure. */

#include "tests/core/figures.h"
#include "tests/core/large-figure.h"

#define RUNS 3

static double seconds_to_prepare(IbSnapshot *image) {
  double best = G_MAXDOUBLE;
  for (int run = 0; run < RUNS; run++) {
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(IbAnimation) animation = animate(image, NULL);
    best = fmin(best, g_timer_elapsed(timer, NULL));
  }
  ib_snapshot_unref(image);
  return best;
}

/* As dense as 300 strokes at 1080p. The second key is a wavy copy, drawn in the opposite order. */
static IbSnapshot *scribbles(guint count) {
  float scale = sqrtf(count / 300.0f);
  IbSnapshot *image = new_image();
  IbPath *first = add_key(image, "a", NULL), *second = add_key(image, "b", NULL);
  for (guint i = 0; i < count; i++) {
    IbPoint start = P(random_between(0, 1920 * scale), random_between(0, 1080 * scale));
    IbCurve *curve = random_curve(start, 300);
    g_ptr_array_add(first->curves, curve);
    g_ptr_array_insert(second->curves, 0,
                       moved(copied(curve), start, heading(1, random_between(-5, 5)),
                             ib_polar(25, start.x / 400)));
  }
  return image;
}

static void report(void) {
  double few = seconds_to_prepare(scribbles(300)), many = seconds_to_prepare(scribbles(3000));
  g_print("Pairing 300 strokes: %.3f s\n", few);
  g_print("Pairing 3000 strokes: %.3f s, %.1f times as long\n", many, many / few);
  for (int bones = 10; bones <= 160; bones *= 2) {
    IbSnapshot *stage = ib_snapshot_new(1920, 1080, babl_format("R'G'B'A u8"));
    g_print("Binding a megapixel to %d bones: %.3f s\n", bones,
            seconds_to_prepare(add_large_figure_of(stage, bones / 2)));
  }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/prepare", report);
  return g_test_run();
}
