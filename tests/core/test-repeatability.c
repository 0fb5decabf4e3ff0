/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <string.h>

#include "tests/core/flat-figures.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* A rig gives the same bytes, whatever new memory holds, however its threads are scheduled, and
 * whichever conversions babl finds fastest. */

#define RUNS 3

static IbSnapshot *waving_figure(Manner manner) {
  IbSnapshot *image = flat_figure(manner);
  add_pose(image, "b", SPINE, RAISED);
  return image;
}

static gpointer render_inbetween(gpointer image) {
  g_autoptr(IbAnimation) animation = animate(image, NULL);
  return render(animation, 0.6);
}

/* Has the allocator fill new and freed memory with bytes made from this one, unless it is 0. */
static void perturb_memory(G_GNUC_UNUSED int byte) {
#ifdef __GLIBC__
  mallopt(M_PERTURB, byte);
#endif
}

static void test_a_pose_does_not_depend_on_new_memory(void) {
  for (Manner manner = PLAIN; manner <= LINES; manner++) {
    g_autoptr(IbSnapshot) image = waving_figure(manner);
    perturb_memory(0xff);
    g_autoptr(IbPixels) first = render_inbetween(image);
    perturb_memory(0xbe);
    g_autoptr(IbPixels) second = render_inbetween(image);
    g_assert_cmpfloat(total_alpha(first), >, 0);
    g_assert_true(ib_pixels_equal(first, second));
  }
  perturb_memory(0);
}

static void test_a_pose_does_not_depend_on_other_threads(void) {
  g_autoptr(IbSnapshot) image = waving_figure(OUTLINED);
  g_autoptr(IbPixels) alone = render_inbetween(image);
  GThread *threads[RUNS];
  for (int i = 0; i < RUNS; i++)
    threads[i] = g_thread_new("pose", render_inbetween, image);
  for (int i = 0; i < RUNS; i++) {
    g_autoptr(IbPixels) frame = g_thread_join(threads[i]);
    g_assert_true(ib_pixels_equal(alone, frame));
  }
}

static void test_bytes_are_decoded_exactly(void) {
  g_autoptr(IbPixels) pixels = ib_pixels_new((IbRect){0, 0, 256, 256}, babl_format("R'G'B'A u8"));
  /* babl's choice cannot be forced, so it is given a conversion that is plainly wrong. */
  pixels->to_color = babl_fish(pixels->format, babl_format("R'G'B'A float"));
  for (int alpha = 0; alpha < 256; alpha++)
    for (int byte = 0; byte < 256; byte++) {
      memcpy(ib_pixels_at(pixels, byte, alpha), (guint8[]){byte, 0, 255, alpha}, 4);
      double value = byte / 255.0;
      float light = (float)(byte > 10 ? pow((value + 0.055) / 1.055, 2.4) : value / 12.92),
            opacity = (float)(alpha / 255.0);
      IbColor color = ib_pixels_color(pixels, byte, alpha),
              wanted = {light * opacity, 0, opacity, opacity};
      g_assert_cmpmem(&color, sizeof color, &wanted, sizeof wanted);
    }
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_test_add_func("/repeatability/memory", test_a_pose_does_not_depend_on_new_memory);
  g_test_add_func("/repeatability/threads", test_a_pose_does_not_depend_on_other_threads);
  g_test_add_func("/repeatability/decoding", test_bytes_are_decoded_exactly);
  return g_test_run();
}
