/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A whole animation as text, from the clipboard or a file. */

#include "core/edit/scene-json.h"
#include "tests/core/scenes.h"
#include "tests/fuzz/laws.h"

/* The take after pasting the text over three keys, or NULL if it is refused. */
static IbTake *paste(const char *text, gsize size, GError **error) {
  static IbTake *start;
  start = start ? start : open_image(three_keys());
  g_autoptr(IbEdit) edit = ib_edit_new(start, 0);
  if (ib_edit_read_transcript(edit, text, size, error))
    return ib_take_new(edit->work, NULL);
  g_assert_cmpuint(edit->work->keys->len, ==, start->work->keys->len);
  return NULL;
}

static guint count_strokes(const IbWorkKey *key) {
  guint count = 0;
  for (guint i = 0; i < key->paths->len; i++)
    count += ib_work_path(key, i)->strokes->len;
  return count;
}

void try_input(const char *data, gsize size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(IbTake) take = paste(data, size, &error);
  if (!assert_verdict(take != NULL, error) || !assert_verdict(take->plan != NULL, take->error))
    return;
  assert_plays(take->plan);

  g_autofree char *text = ib_transcript_write(take);
  g_autoptr(IbTake) copy = paste(text, strlen(text), &error);
  g_assert_no_error(error);
  g_assert_no_error(copy->error);
  g_assert_cmpuint(copy->work->keys->len, ==, take->work->keys->len);
  for (guint k = 0; k < take->work->keys->len; k++)
    g_assert_cmpuint(count_strokes(ib_work_key(copy->work, k)), ==,
                     count_strokes(ib_work_key(take->work, k)));
  g_autofree char *again = ib_transcript_write(copy);
  g_assert_cmpstr(again, ==, text);
}
