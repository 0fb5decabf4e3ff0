/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/keys.h"

#include <glib/gi18n-lib.h>

#include "core/geom/order.h"

IbWorkKey *ib_edit_make_key(IbEdit *edit) {
  IbWork *work = edit->work;
  int index = ib_work_key_at(work, edit->time);
  if (index >= 0) {
    const IbWorkKey *key = ib_work_key(work, index);
    edit->time = key == ib_work_last_key(work)
                     ? key->time + ib_work_default_gap(work, key)
                     : ib_work_snap(work, (key->time + ib_work_key(work, index + 1)->time) / 2);
    if (ib_work_key_at(work, edit->time) >= 0)
      return NULL;
  }
  IbWorkKey *key = ib_edit_add_key(edit, edit->time, edit->drawing);
  if (!edit->take->skeleton)
    ib_edit_fill_key(edit, key, edit->drawing, NULL);
  return key;
}

gboolean ib_edit_update_key(IbEdit *edit, guint index, GError **error) {
  IbWorkKey *key = ib_work_key(edit->work, index);
  if (edit->take->skeleton &&
      (ib_work_key_has_art(key) || ib_work_rest_key(edit->work) == (int)index))
    return ib_fail(error, IB_ERROR_INPUT,
                   _("The art of “%s” was drawn in that key's pose, so it cannot take another. "
                     "Select another key, or make a new one."),
                   key->name);
  edit->time = key->time;
  if (edit->take->skeleton) {
    ib_edit_pose_key(edit, key, ib_edit_bones(edit->take, edit->drawing));
    return TRUE;
  }
  ib_edit_lift_ink(edit, key);
  for (guint i = key->paths->len; i-- > 0;)
    if (ib_work_path_is_art(ib_work_path(key, i)))
      g_ptr_array_remove_index(key->paths, i);
  ib_edit_paint_key(edit, key, edit->drawing);
  ib_edit_fill_key(edit, key, edit->drawing, NULL);
  return TRUE;
}

/* What was paired through a stroke is paired past it. */
static void bridge_pairs(IbWork *work, int stroke) {
  IbWorkPair in = {0}, out = {0};
  for (guint i = 0; i < work->pairs->len; i++) {
    IbWorkPair pair = g_array_index(work->pairs, IbWorkPair, i);
    in = pair.to == stroke ? pair : in;
    out = pair.from == stroke ? pair : out;
  }
  IbDirection direction = !in.direction || !out.direction ? IB_DIRECTION_AUTO
                          : in.direction == out.direction ? IB_DIRECTION_SAME
                                                          : IB_DIRECTION_REVERSED;
  if (in.from && out.to)
    ib_work_force_pair(work, (IbWorkPair){in.from, out.to, direction});
}

static void remove_key(IbEdit *edit, guint index) {
  IbWork *work = edit->work;
  IbWorkKey *key = ib_work_key(work, index);
  for (guint p = 0; p < key->paths->len; p++)
    for (guint i = 0; i < ib_work_path(key, p)->strokes->len; i++)
      bridge_pairs(work, ib_work_stroke(ib_work_path(key, p), i)->id);
  g_ptr_array_remove_index(work->keys, index);
}

/* Strokes that began in a key that goes must begin in the first that stays. */
static void hand_over(IbEdit *edit, IbWorkKey *heir) {
  ib_edit_complete_key(edit, heir, NULL);
  double start = ib_work_key(edit->take->work, 0)->time;
  ib_work_insert_time(edit->work, heir->time, start - heir->time);
}

void ib_edit_remove_keys(IbEdit *edit, const GArray *ids) {
  IbWork *work = edit->work;
  gboolean loses_first = ib_ids_have(ids, ib_work_key(work, 0)->id);
  for (guint k = work->keys->len; k-- > 0;)
    if (ib_ids_have(ids, ib_work_key(work, k)->id) && !(work->is_cut_out && work->keys->len <= 2))
      remove_key(edit, k);
  if (work->keys->len == 0)
    ib_work_add_key(work, NULL, 0);
  else if (loses_first)
    hand_over(edit, ib_work_key(work, 0));
}

static int earlier_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE((*(IbWorkKey *const *)a)->time, (*(IbWorkKey *const *)b)->time);
}

static gboolean is_crowded(const IbWork *work, const GArray *ids, double by) {
  for (guint a = 0; a < work->keys->len; a++)
    for (guint b = 0; ib_ids_have(ids, ib_work_key(work, a)->id) && b < work->keys->len; b++)
      if (!ib_ids_have(ids, ib_work_key(work, b)->id) &&
          fabs(ib_work_key(work, a)->time + by - ib_work_key(work, b)->time) < IB_LEAST_GAP)
        return TRUE;
  return FALSE;
}

static double time_after_move(const IbWorkKey *key, const GArray *ids, double by) {
  return key->time + (ib_ids_have(ids, key->id) ? by : 0);
}

void ib_edit_move_keys(IbEdit *edit, const GArray *ids, double by) {
  IbWork *work = edit->work;
  for (guint k = 0; k < work->keys->len; k++)
    if (ib_ids_have(ids, ib_work_key(work, k)->id))
      by = MAX(by, -ib_work_key(work, k)->time);
  while (is_crowded(work, ids, by))
    by += round(ib_work_frame_time(work));

  /* A key that changes places takes all that it shows along. */
  gboolean reorders = FALSE;
  for (guint k = 1; k < work->keys->len; k++)
    reorders |= time_after_move(ib_work_key(work, k), ids, by) <
                time_after_move(ib_work_key(work, k - 1), ids, by);
  for (guint k = 0; reorders && !edit->take->skeleton && k < work->keys->len; k++)
    ib_edit_complete_key(edit, ib_work_key(work, k), NULL);

  int shown = ib_work_key_at(work, edit->time);
  if (shown >= 0)
    edit->time = time_after_move(ib_work_key(work, shown), ids, by);
  for (guint k = 0; k < work->keys->len; k++)
    ib_work_key(work, k)->time = time_after_move(ib_work_key(work, k), ids, by);
  g_ptr_array_sort(work->keys, earlier_first);
}

void ib_work_insert_time(IbWork *work, double time, double amount) {
  guint first = ib_work_key_before(work, time) + (ib_work_key_at(work, time) < 0);
  if (first == work->keys->len)
    return;
  double floor = first == 0 ? 0 : ib_work_key(work, first - 1)->time + IB_LEAST_GAP;
  amount = MAX(amount, floor - ib_work_key(work, first)->time);
  for (guint k = first; k < work->keys->len; k++)
    ib_work_key(work, k)->time += amount;
}

double ib_work_duration(const IbWork *work, guint index) {
  const IbWorkKey *key = ib_work_key(work, index);
  if (key != ib_work_last_key(work))
    return ib_work_key(work, index + 1)->time - key->time;
  if (work->ending >= 0)
    return work->ending;
  return work->settings.loop == IB_LOOP_CYCLE ? ib_work_default_gap(work, key)
                                              : ib_work_frame_time(work);
}

void ib_work_set_duration(IbWork *work, guint index, double duration) {
  if (index + 1 == work->keys->len)
    work->ending = MAX(duration, IB_LEAST_GAP);
  else
    ib_work_insert_time(work, ib_work_key(work, index + 1)->time,
                        duration - ib_work_duration(work, index));
}
