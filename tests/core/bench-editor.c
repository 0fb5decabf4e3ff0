/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Times what the editor does while it plays, while something is dragged, and after an edit. */

#include <time.h>

#include "core/edit/bones.h"
#include "core/edit/editor-renderer.h"
#include "tests/core/large-figure.h"
#include "tests/core/scenes.h"

#define STROKES 200
#define KEYS 6
#define FRAMES 30

/* Pixels across the canvas on the screen: a maximized editor on a 1080p one shows about this. */
#define SHOWN 960

static IbSnapshot *new_stage(void) {
  IbSnapshot *image = ib_snapshot_new(1920, 1080, babl_format("R'G'B'A u8"));
  add_painted(image, "Background", image->canvas, white);
  return image;
}

static IbPreparedScene *scribbles(void) {
  IbSnapshot *image = new_stage();
  IbPath *paths[KEYS];
  for (int k = 0; k < KEYS; k++) {
    g_autofree char *name = g_strdup_printf("key %d", k + 1);
    paths[k] = add_key(image, name, NULL);
  }
  for (int i = 0; i < STROKES; i++) {
    IbPoint start = P(random_between(0, 1920), random_between(0, 1080));
    g_autoptr(IbCurve) curve = random_curve(start, 300);
    for (int k = 0; k < KEYS; k++)
      g_ptr_array_add(paths[k]->curves,
                      copied(moved(curve, start, heading(1, random_between(-5, 5)),
                                   ib_polar(25, start.x / 400 + k))));
  }
  return open_image(image);
}

/* Of the processor, in milliseconds, so that other work on the machine does not count. */
static double now(void) {
  return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static double time_a_frame(const IbPreparedScene *prepared, const IbTweak *tweak, int shrink) {
  g_autoptr(IbEditorRenderer) renderer = ib_editor_renderer_new();
  double start = 0;
  for (int i = 0; i <= FRAMES; i++) {
    start = i == 1 ? now() : start;
    g_autoptr(IbDrawList) list = ib_prepared_tweaked(prepared, 100 + 25 * i, tweak);
    int scale;
    cairo_surface_destroy(ib_editor_renderer_render(
        renderer, prepared, list, (IbQuality){.shrink = shrink, .longest = SHOWN}, &scale));
  }
  return (now() - start) / FRAMES;
}

static void report_frames(const char *name, const IbPreparedScene *prepared, const IbTweak *tweak) {
  for (int shrink = 1; shrink <= 4; shrink *= 2)
    g_print("%s at 1/%d: %.1f ms a frame playing, %.1f ms dragging\n", name, shrink,
            time_a_frame(prepared, NULL, shrink), time_a_frame(prepared, tweak, shrink));
}

static void report(void) {
  double start = now();
  g_autoptr(IbPreparedScene) strokes = scribbles();
  double opened = now();
  int chain = chain_number(strokes, 0, 0);
  redraw(&strokes, 0, chain, bar(100));
  g_print("%d keys of %d strokes: %.0f ms to open, %.0f ms after a redraw in the first\n", KEYS,
          STROKES, opened - start, now() - opened);
  report_frames("Strokes", strokes, &(IbTweak){just(chain), .map = ib_affine_shift(P(9, 9))});

  start = now();
  g_autoptr(IbPreparedScene) painted = open_image(add_large_figure(new_stage()));
  opened = now();
  g_autoptr(IbDrawing) pose = ib_prepared_at(painted, 500);
  EDIT(painted, 1000, ib_edit_pose(edit, (IbBone *)pose->bones->data));
  g_print("Painted figure: %.0f ms to open, %.0f ms after a new pose\n", opened - start,
          now() - opened);
  report_frames("Painted figure", painted, &(IbTweak){.bones = pose->bones});
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/editor", report);
  return g_test_run();
}
