/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times the registration of two redrawn 1080p keys, and a frame between them, on one core. */

#include <time.h>

#include "core/render/flow.h"
#include "tests/core/flows.h"

#define RUNS 3
#define FRAMES 10

static const IbRect screen = {0, 0, 1920, 1080};

static double processor_seconds(void) {
  return (double)clock() / CLOCKS_PER_SEC;
}

static IbPixels *crowd(int key) {
  Art *art = NO_ART;
  for (int i = 0; i < 3; i++) {
    Stance local = {MIDDLE,
                    {{130 + 25 * key * i, 115},
                     {50 - 70 * key, 65 - 90 * key},
                     {110, 100 + 30 * key},
                     {70 - 10 * key * i, 80}}};
    art_join(art, art_moved(stick_figure(local, FALSE), MIDDLE, P(4, 0), P(170 + 560 * i, 440)));
  }
  return inked(art, 6);
}

static IbPixels *ball_in_pan(int key) {
  IbPixels *pixels = landscape(screen, P(-90 * key, 0), 1);
  paint_ball(pixels, P(700 + 400 * key, 500), 250 + 30 * key);
  return pixels;
}

/* Every pixel moves, and not all alike. */
static IbPixels *ripple(int key) {
  IbPixels *pixels = landscape(screen, P(0, 0), 1);
  for (int y = 0; key && y < screen.height; y++) {
    g_autoptr(IbPixels) row =
        landscape((IbRect){0, y, screen.width, 1}, P(30 * sinf(y / 150.0f), 0), 1);
    ib_pixels_paste(pixels, row);
  }
  return pixels;
}

static void report(const char *name, IbPixels *(*paint_key)(int)) {
  g_autoptr(IbPixels) first = paint_key(0);
  g_autoptr(IbPixels) second = paint_key(1);
  g_autoptr(IbCanvas) canvas = ib_canvas_new(screen, NULL);
  double to_register = G_MAXDOUBLE, to_draw = G_MAXDOUBLE;
  for (int run = 0; run < RUNS; run++) {
    double start = processor_seconds();
    g_autoptr(Gap) gap = gap_new(screen, ib_pixels_ref(first), ib_pixels_ref(second), NULL);
    to_register = fmin(to_register, processor_seconds() - start);
    g_assert_true(ib_flow_is_reliable(gap->flow));

    start = processor_seconds();
    for (int frame = 1; frame <= FRAMES; frame++) {
      IbSprite sprite = sprite_at(gap, frame / (FRAMES + 1.0f));
      ib_canvas_reset(canvas);
      ib_render_flow(&sprite, canvas);
    }
    to_draw = fmin(to_draw, (processor_seconds() - start) / FRAMES);
  }
  g_print("%s: %.2f s to register, %.0f ms a frame\n", name, to_register, 1000 * to_draw);
}

static void report_all(void) {
  report("Three figures in ink", crowd);
  report("A ball over a panning landscape", ball_in_pan);
  report("A rippling landscape", ripple);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/flow", report_all);
  return g_test_run();
}
