/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/export/webp.h"

#include <string.h>

/* Bytes. A file's header is followed by chunks, each a name, a size and data padded to be even. */
#define FILE_HEADER 12
#define CHUNK_HEADER 8
#define VP8X_SIZE 10
#define ANIM_SIZE 6
#define ANMF_HEADER 16

#define IS_ANIMATED 0x02
#define HAS_ALPHA 0x10
#define DOES_NOT_BLEND 0x02

/* Milliseconds, for one frame. */
#define LONGEST_DELAY 0xffffff

/* A still's chunks, by where they go in an animation. */
typedef struct {
  guint8 flags;
  GString *before, *picture, *after;
} Still;

static void append_number(GString *bytes, guint32 number, int size) {
  guint32 little = GUINT32_TO_LE(number);
  g_string_append_len(bytes, (const char *)&little, size);
}

static void open_chunk(GString *bytes, const char *name, gsize size) {
  append_number(g_string_append(bytes, name), size, 4);
}

static void append_all(GString *bytes, const GString *more) {
  g_string_append_len(bytes, more->str, (gssize)more->len);
}

static gboolean is_named(const char *chunk, const char *name) {
  return memcmp(chunk, name, 4) == 0;
}

/* FALSE if the file is not a still. */
static gboolean read_still(const char *file, gsize size, Still *still) {
  for (gsize at = FILE_HEADER, length; at + CHUNK_HEADER < size; at += length) {
    const char *chunk = file + at;
    guint32 declared;
    memcpy(&declared, chunk + 4, sizeof declared);
    length = CHUNK_HEADER + ((gsize)GUINT32_FROM_LE(declared) + 1) / 2 * 2;
    if (length > size - at || is_named(chunk, "ANIM"))
      return FALSE;
    if (is_named(chunk, "VP8X"))
      still->flags = chunk[CHUNK_HEADER];
    else if (is_named(chunk, "ALPH") || is_named(chunk, "VP8 ") || is_named(chunk, "VP8L"))
      g_string_append_len(still->picture, chunk, (gssize)length);
    else
      g_string_append_len(still->picture->len ? still->after : still->before, chunk,
                          (gssize)length);
  }
  return still->picture->len > 0;
}

static void append_size(GString *bytes, int width, int height) {
  append_number(bytes, width - 1, 3);
  append_number(bytes, height - 1, 3);
}

static GString *animate(const Still *still, int width, int height, int duration, gboolean repeats) {
  GString *body = g_string_new("WEBP");
  open_chunk(body, "VP8X", VP8X_SIZE);
  append_number(body, still->flags | IS_ANIMATED | HAS_ALPHA, 4);
  append_size(body, width, height);
  append_all(body, still->before);
  open_chunk(body, "ANIM", ANIM_SIZE);
  append_number(body, 0, 4); /* a transparent background */
  append_number(body, repeats ? 0 : 1, 2);
  for (int left = duration; left > 0; left -= LONGEST_DELAY) {
    open_chunk(body, "ANMF", ANMF_HEADER + still->picture->len);
    append_number(body, 0, 3); /* x */
    append_number(body, 0, 3); /* y */
    append_size(body, width, height);
    append_number(body, MIN(left, LONGEST_DELAY), 3);
    append_number(body, DOES_NOT_BLEND, 1);
    append_all(body, still->picture);
  }
  append_all(body, still->after);
  return body;
}

gboolean ib_webp_animate_still(IbDraft *draft, int width, int height, int duration,
                               gboolean repeats, GError **error) {
  g_autoptr(GString) before = g_string_new(NULL);
  g_autoptr(GString) picture = g_string_new(NULL);
  g_autoptr(GString) after = g_string_new(NULL);
  Still still = {0, before, picture, after};
  GMappedFile *file = g_mapped_file_new(draft->path, FALSE, NULL);
  gboolean is_still =
      file && read_still(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), &still);
  g_clear_pointer(&file, g_mapped_file_unref);
  if (!is_still)
    return TRUE;

  g_autoptr(GString) body = animate(&still, width, height, duration, repeats);
  g_autoptr(GString) riff = g_string_new(NULL);
  open_chunk(riff, "RIFF", body->len);
  append_all(riff, body);
  return ib_draft_restart(draft, error) && ib_draft_append(draft, riff->str, riff->len, error);
}
