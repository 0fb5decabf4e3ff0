/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/frame-cache.h"
#include "core/render/preview-renderer.h"
#include "tests/core/fixture.h"

static guint32 word_at(cairo_surface_t *surface, int x, int y) {
  const guint8 *row =
      cairo_image_surface_get_data(surface) + (gsize)y * cairo_image_surface_get_stride(surface);
  return ((const guint32 *)row)[x];
}

static void test_reduction_takes_the_mean(void) {
  g_autoptr(IbSnapshot) image = new_image();
  const IbLayer *layer = add_painted(image, "red", (IbRect){9, -20, 500, 500}, red);
  IbReduction reduction = ib_reduction_to(image->canvas, 70);
  g_assert_cmpint(reduction.factor, ==, 6);

  for (reduction.row_step = 1; reduction.row_step <= 4; reduction.row_step++) {
    g_autoptr(cairo_surface_t) small = ib_reduction_surface(&reduction);
    ib_reduce(&reduction, layer->picture.pixels, small);
    g_assert_cmpint(cairo_image_surface_get_width(small), ==, 67);
    g_assert_cmphex(word_at(small, 0, 0), ==, 0);
    assert_near(word_at(small, 1, 0) >> 24, 127.5, 1);
    g_assert_cmphex(word_at(small, 2, 0), ==, 0xffff0000);
    /* The canvas ends within this square. */
    g_assert_cmphex(word_at(small, 66, 66), ==, 0xffff0000);
  }
}

static IbSnapshot *falling_ring(void) {
  IbSnapshot *image = new_image();
  add_painted(image, "wall (still)", (IbRect){0, 0, 250, 400}, blue);
  add_key(image, "a", circle(P(200, 50), 90));
  add_key(image, "b", circle(P(330, 350), 90));
  add_painted(image, "post (still)", (IbRect){190, 0, 20, 400}, green);
  return image;
}

static void test_projector_shows_the_frame_reduced(void) {
  g_autoptr(IbSnapshot) image = falling_ring();
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  for (int longest = 60; longest < 500; longest += 110) {
    g_autoptr(IbPreviewRenderer) preview =
        ib_preview_renderer_new(ib_plan_stills(animation->plan), longest);
    IbReduction reduction = ib_reduction_to(image->canvas, longest);
    for (int step = 0; step <= 2; step++) {
      g_autoptr(IbDrawList) list = list_at(animation, step / 2.0);
      g_autoptr(cairo_surface_t) got = ib_preview_renderer_frame(preview, list);
      g_autoptr(IbPixels) whole = render(animation, step / 2.0);
      g_autoptr(cairo_surface_t) wanted = ib_reduction_surface(&reduction);
      ib_reduce(&reduction, whole, wanted);
      int size = (int)ib_reduction_size(&reduction);
      g_assert_cmpmem(cairo_image_surface_get_data(got), size, cairo_image_surface_get_data(wanted),
                      size);
    }
  }
}

static void test_projector_suits_while_the_stills_stay(void) {
  g_autoptr(IbSnapshot) image = falling_ring();
  IbSettings settings = ib_settings_default();
  g_autoptr(IbAnimation) first = animate(image, &settings);
  g_autoptr(IbPreviewRenderer) preview = ib_preview_renderer_new(ib_plan_stills(first->plan), 100);
  settings.stroke_width = 9;
  g_autoptr(IbAnimation) thicker = animate(image, &settings);
  g_assert_true(ib_preview_renderer_suits(preview, ib_plan_stills(thicker->plan)));

  settings.background_color = white;
  g_autoptr(IbAnimation) backed = animate(image, &settings);
  g_assert_false(ib_preview_renderer_suits(preview, ib_plan_stills(backed->plan)));
  g_array_set_size(ib_plan_stills(thicker->plan)->front, 0);
  g_assert_false(ib_preview_renderer_suits(preview, ib_plan_stills(thicker->plan)));
}

/* Winds the reel and renders all it wants: a digit for each frame, in order. */
static void assert_renders(IbFrameCache *frame_cache, guint playhead, const char *wanted) {
  g_autoptr(GString) rendered = g_string_new(NULL);
  cairo_surface_destroy(ib_frame_cache_seek(frame_cache, playhead));
  for (guint index; ib_frame_cache_wants(frame_cache, &index);) {
    ib_frame_cache_put(frame_cache, index,
                       cairo_image_surface_create(CAIRO_FORMAT_A8, (int)index + 1, 1));
    g_string_append_c(rendered, '0' + index);
  }
  g_assert_cmpstr(rendered->str, ==, wanted);
  g_autoptr(cairo_surface_t) frame = ib_frame_cache_seek(frame_cache, playhead);
  g_assert_cmpint(cairo_image_surface_get_width(frame), ==, playhead + 1);
}

static void test_frame_cache_keeps_the_frames_played_soonest(void) {
  g_autoptr(IbFrameCache) roomy = ib_frame_cache_new(4, 100);
  assert_renders(roomy, 2, "2301");
  assert_renders(roomy, 1, "");

  g_autoptr(IbFrameCache) tight = ib_frame_cache_new(8, 3);
  assert_renders(tight, 0, "012");
  assert_renders(tight, 1, "3");
  assert_renders(tight, 7, "70");
  g_assert_null(ib_frame_cache_seek(tight, 2));
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/preview/reduction-takes-the-mean", test_reduction_takes_the_mean);
  g_test_add_func("/preview/projector-shows-the-frame", test_projector_shows_the_frame_reduced);
  g_test_add_func("/preview/projector-suits", test_projector_suits_while_the_stills_stay);
  g_test_add_func("/preview/reel", test_frame_cache_keeps_the_frames_played_soonest);
  return g_test_run();
}
