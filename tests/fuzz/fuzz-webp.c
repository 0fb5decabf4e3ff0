/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The chunks of the file that GIMP's WebP exporter leaves. */

#include "core/export/webp.h"
#include "tests/fuzz/laws.h"

/* Bytes before the first chunk, and before a chunk's data. */
#define FILE_HEADER 12
#define CHUNK_HEADER 8

static GBytes *held(GBytes *file) {
  g_autofree char *target = g_build_filename(g_get_tmp_dir(), "never-written.webp", NULL);
  g_autoptr(IbDraft) draft = ib_draft_new(target, NULL);
  gsize size;
  const char *bytes = g_bytes_get_data(file, &size);
  g_assert_true(ib_draft_append(draft, bytes ? bytes : "", size, NULL));
  g_assert_true(ib_webp_animate_still(draft, 3, 2, 500, TRUE, NULL));
  char *result;
  g_assert_true(g_file_get_contents(draft->path, &result, &size, NULL));
  return g_bytes_new_take(result, size);
}

static gsize size_of_chunk(const char *chunk) {
  guint32 declared;
  memcpy(&declared, chunk + 4, sizeof declared);
  return CHUNK_HEADER + ((gsize)GUINT32_FROM_LE(declared) + 1) / 2 * 2;
}

static void assert_is_animation(GBytes *file) {
  gsize size, at = FILE_HEADER;
  const char *bytes = g_bytes_get_data(file, &size);
  g_assert_cmpuint(size_of_chunk(bytes), ==, size);
  guint frames = 0;
  for (; at + CHUNK_HEADER <= size; at += size_of_chunk(bytes + at))
    frames += memcmp(bytes + at, "ANMF", 4) == 0;
  g_assert_cmpuint(at, ==, size);
  g_assert_cmpuint(frames, >, 0);
}

void try_input(const char *data, gsize size) {
  g_autoptr(GBytes) file = g_bytes_new(data, size);
  g_autoptr(GBytes) once = held(file);
  if (g_bytes_equal(once, file))
    return;
  assert_is_animation(once);
  g_autoptr(GBytes) twice = held(once);
  g_assert_true(g_bytes_equal(twice, once));
}
