/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Runs a target on each file of a folder, so that its seeds and finds are tests in every build. */

#include "tests/fuzz/laws.h"

static void replay(gconstpointer path) {
  g_autofree char *text = NULL;
  gsize size;
  g_assert_true(g_file_get_contents(path, &text, &size, NULL));
  /* With no zero after it, a read past the end shows under ASan. */
  g_autofree char *bare = g_memdup2(text, size);
  try_input(bare ? bare : "", size);
}

int main(int argc, char **argv) {
  fixture_init(&argc, &argv);
  g_assert_cmpint(argc, ==, 2);
  g_autoptr(GDir) folder = g_dir_open(argv[1], 0, NULL);
  g_assert_nonnull(folder);
  for (const char *name; (name = g_dir_read_name(folder));) {
    g_autofree char *test = g_strconcat("/corpus/", name, NULL);
    g_test_add_data_func_full(test, g_build_filename(argv[1], name, NULL), replay, g_free);
  }
  return g_test_run();
}
