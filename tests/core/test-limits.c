/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The limits that take too long to reach in a real GIMP. tests/gimp/test_limits.py has the rest. */

#include "core/model/limits.h"
#include "core/model/tally.h"
#include "tests/core/documents.h"

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#include <sys/resource.h>

static void cap_process(void) {
  setrlimit(RLIMIT_DATA, &(struct rlimit){300 << 20, 300 << 20});
  setrlimit(RLIMIT_CPU, &(struct rlimit){20, 20});
}
#else
/* A sanitizer's own memory would count. */
static void cap_process(void) {
}
#endif

/* A path that has the curve `count` times, and does not own it. */
static IbPath *add_repeats(IbSnapshot *image, const char *name, IbCurve *curve, guint count) {
  IbPath *path = add_path(image, name, NULL);
  g_ptr_array_set_free_func(path->curves, NULL);
  for (guint i = 0; i < count; i++)
    g_ptr_array_add(path->curves, curve);
  return path;
}

static void check_paths(guint strokes, guint nodes_each, const char *message) {
  g_autoptr(IbSnapshot) image = new_image();
  g_autoptr(IbCurve) curve = ib_curve_new(NULL, nodes_each, FALSE);
  g_autoptr(IbCurve) dot = ib_curve_new(NULL, 1, FALSE);
  add_repeats(image, "a", curve, strokes);
  add_repeats(image, "Frame 002", curve, 1)->item.origin = IB_ORIGIN_MADE;
  g_assert_true(ib_check_snapshot(image, NULL));

  add_repeats(image, "b", dot, 1);
  g_autoptr(GError) error = NULL;
  g_assert_false(ib_check_snapshot(image, &error));
  assert_holds(error->message, message);
}

static void test_strokes(void) {
  check_paths(IB_MAX_STROKES, 2, "“b” takes the image past the limit of 2000000 strokes");
}

static void test_nodes(void) {
  check_paths(IB_MAX_NODES / 1000, 1000, "“b” takes the image past the limit of 20000000 anchors");
}

static void test_keys(void) {
  g_autoptr(IbSnapshot) image = new_image();
  for (int k = 0; k <= IB_MAX_FRAMES; k++) {
    g_autofree char *name = g_strdup_printf("key %d", k);
    add_key(image, name, bar(100));
  }
  IbSettings settings = ib_settings_default();
  g_autoptr(IbAnimation) animation = ib_animation_new(image, &settings);
  g_assert_error(animation->error, IB_ERROR, IB_ERROR_LIMIT);
  assert_holds(animation->error->message, "10001 keys, and the limit is 10000");
}

static void test_the_most_frames_fit_at_8k(void) {
  g_assert_true(ib_check_frames((IbRect){0, 0, 7680, 4320}, IB_MAX_FRAMES, NULL));
}

int main(int argc, char **argv) {
  cap_process();
  fixture_init(&argc, &argv);
  g_test_add_func("/limits/strokes", test_strokes);
  g_test_add_func("/limits/nodes", test_nodes);
  g_test_add_func("/limits/keys", test_keys);
  g_test_add_func("/limits/frames-at-8k", test_the_most_frames_fit_at_8k);
  return g_test_run();
}
