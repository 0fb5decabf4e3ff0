/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A whole animation as text, from the clipboard or a file. */

#include "core/edit/scene-json.h"
#include "tests/core/scenes.h"
#include "tests/fuzz/laws.h"

/* The take after pasting the text over three keys, or NULL if it is refused. */
static IbPreparedScene *paste(const char *text, gsize size, GError **error) {
  static IbPreparedScene *start;
  start = start ? start : open_image(three_keys());
  g_autoptr(IbEdit) edit = ib_edit_new(start, 0);
  if (ib_edit_read_json(edit, text, size, error))
    return ib_prepared_new(edit->scene, NULL);
  g_assert_cmpuint(ib_scene_n_keys(edit->scene), ==, ib_scene_n_keys(start->scene));
  return NULL;
}

static guint strokes_in(const IbKey *key) {
  guint count = 0;
  for (guint i = 0; i < key->paths->len; i++)
    count += ib_key_path(key, i)->strokes->len;
  return count;
}

void try_input(const char *data, gsize size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(IbPreparedScene) prepared = paste(data, size, &error);
  if (!assert_verdict(prepared != NULL, error) ||
      !assert_verdict(prepared->plan != NULL, prepared->error))
    return;
  assert_plays(prepared->plan);

  g_autofree char *text = ib_scene_to_json(prepared);
  g_autoptr(IbPreparedScene) copy = paste(text, strlen(text), &error);
  g_assert_no_error(error);
  g_assert_no_error(copy->error);
  g_assert_cmpuint(ib_scene_n_keys(copy->scene), ==, ib_scene_n_keys(prepared->scene));
  for (guint k = 0; k < ib_scene_n_keys(prepared->scene); k++)
    g_assert_cmpuint(strokes_in(ib_scene_key(copy->scene, k)), ==,
                     strokes_in(ib_scene_key(prepared->scene, k)));
  g_autofree char *again = ib_scene_to_json(copy);
  g_assert_cmpstr(again, ==, text);
}
