/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/stroke-order.h"

#include "core/edit/strokes.h"

static gboolean is_chosen(const IbEdit *edit, const IbKeyPath *path, int index,
                          const GArray *chains) {
  return ib_ids_have(chains, ib_edit_stroke_chain(edit, ib_path_stroke(path, index)));
}

static guint count_chosen(const IbEdit *edit, const IbKeyPath *path, const GArray *chains) {
  guint count = 0;
  for (guint i = 0; i < path->strokes->len; i++)
    count += is_chosen(edit, path, (int)i, chains);
  return count;
}

static gboolean raise_in_path(const IbEdit *edit, IbKeyPath *path, const GArray *chains, int step) {
  int n = (int)path->strokes->len;
  gboolean has_moved = FALSE;
  for (int i = step > 0 ? n - 2 : 1; i >= 0 && i < n; i -= step)
    if (is_chosen(edit, path, i, chains) && !is_chosen(edit, path, i + step, chains)) {
      IbKeyStroke other = *ib_path_stroke(path, i + step);
      *ib_path_stroke(path, i + step) = *ib_path_stroke(path, i);
      *ib_path_stroke(path, i) = other;
      has_moved = TRUE;
    }
  return has_moved;
}

/* A stroke that is at the end of its path takes the whole path along. */
static gboolean raise_in_key(const IbEdit *edit, IbKey *key, const GArray *chains, int step) {
  int n = (int)key->paths->len;
  gboolean has_moved = FALSE;
  for (int i = step > 0 ? n - 1 : 0; i >= 0 && i < n; i -= step) {
    IbKeyPath *path = ib_key_path(key, i);
    if (count_chosen(edit, path, chains) == 0)
      continue;
    if (raise_in_path(edit, path, chains, step)) {
      has_moved = TRUE;
      continue;
    }
    int next = i + step;
    while (next >= 0 && next < n && !ib_path_is_art(ib_key_path(key, next)))
      next += step;
    if (next < 0 || next >= n || count_chosen(edit, ib_key_path(key, next), chains) > 0)
      continue;
    g_ptr_array_insert(key->paths, next, g_ptr_array_steal_index(key->paths, i));
    has_moved = TRUE;
  }
  return has_moved;
}

gboolean ib_edit_raise_strokes(IbEdit *edit, const GArray *chains, int step, gboolean everywhere) {
  if (!everywhere)
    return raise_in_key(edit, ib_edit_open_key(edit, NULL), chains, step);
  g_autoptr(GPtrArray) keys = ib_track_all_keys(edit->scene->active);
  gboolean has_moved = FALSE;
  for (guint k = 0; k < keys->len; k++) {
    IbKey *key = keys->pdata[k];
    g_autoptr(IbTrack) trial = ib_track_new(IB_TRACK_ART, 0);
    g_ptr_array_add(trial->keys, ib_key_copy(key));
    if (!raise_in_key(edit, ib_track_key(trial, 0), chains, step))
      continue;
    /* Ink is read by the strokes' old indices, so it goes first. */
    ib_edit_ink_to_styles(edit, key);
    has_moved = raise_in_key(edit, key, chains, step);
  }
  return has_moved;
}
