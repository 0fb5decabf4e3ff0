/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/keys.h"

#include <glib/gi18n-lib.h>

#include "core/edit/numbering.h"
#include "core/geom/order.h"

IbKey *ib_edit_make_key(IbEdit *edit) {
  IbScene *scene = edit->scene;
  int index = ib_scene_key_at(scene, edit->time);
  if (index >= 0) {
    const IbKey *key = ib_scene_key(scene, index);
    edit->time = key == ib_scene_last_key(scene)
                     ? key->time + ib_scene_default_gap(scene, key)
                     : ib_scene_snap(scene, (key->time + ib_scene_key(scene, index + 1)->time) / 2);
    if (ib_scene_key_at(scene, edit->time) >= 0)
      return NULL;
  }
  IbKey *key = ib_edit_add_key(edit, edit->time, edit->drawing);
  if (!edit->prepared->skeleton)
    ib_edit_fill_key(edit, key, edit->drawing, NULL);
  return key;
}

gboolean ib_edit_update_key(IbEdit *edit, guint index, GError **error) {
  IbKey *key = ib_scene_key(edit->scene, index);
  if (edit->prepared->skeleton && (ib_key_has_art(key) || ib_scene_rest_key(edit->scene) == key))
    return ib_fail(error, IB_ERROR_INPUT,
                   _("The key “%s” holds the pose that the figure was drawn in, so it cannot be "
                     "given another pose. Select another key, or make a new one."),
                   key->name);
  edit->time = key->time;
  if (edit->prepared->skeleton) {
    ib_edit_pose_key(edit, key, ib_edit_bones(edit->prepared, edit->drawing));
    return TRUE;
  }
  ib_edit_ink_to_styles(edit, key);
  for (guint i = key->paths->len; i-- > 0;)
    if (ib_path_is_art(ib_key_path(key, i)))
      g_ptr_array_remove_index(key->paths, i);
  ib_edit_paint_key(edit, key, edit->drawing);
  ib_edit_fill_key(edit, key, edit->drawing, NULL);
  return TRUE;
}

/* Before a stroke is removed, pairs its forced partners on each side with each other. */
static void bridge_pairs(IbScene *scene, int stroke) {
  IbStrokePair in = {0}, out = {0};
  for (guint i = 0; i < scene->active->pairs->len; i++) {
    IbStrokePair pair = g_array_index(scene->active->pairs, IbStrokePair, i);
    in = pair.to == stroke ? pair : in;
    out = pair.from == stroke ? pair : out;
  }
  IbDirection direction = !in.direction || !out.direction ? IB_DIRECTION_AUTO
                          : in.direction == out.direction ? IB_DIRECTION_SAME
                                                          : IB_DIRECTION_REVERSED;
  if (in.from && out.to)
    ib_scene_force_pair(scene, (IbStrokePair){in.from, out.to, direction});
}

static void remove_key(IbEdit *edit, guint index) {
  IbScene *scene = edit->scene;
  IbKey *key = ib_scene_key(scene, index);
  for (guint p = 0; p < key->paths->len; p++)
    for (guint i = 0; i < ib_key_path(key, p)->strokes->len; i++)
      bridge_pairs(scene, ib_path_stroke(ib_key_path(key, p), i)->id);
  if (index == 0 && key->pieces && ib_scene_n_keys(scene) > 1 && !ib_scene_key(scene, 1)->pieces)
    ib_scene_key(scene, 1)->pieces = g_array_ref(key->pieces);
  ib_track_remove_key(scene->active, index);
}

/* Makes this the first key. It needs its own copies of the strokes that began in removed keys,
 * unless a rest pose that is on no frame holds the art. */
static void make_first(IbEdit *edit, IbKey *key) {
  if (!edit->scene->active->rest)
    ib_edit_complete_key(edit, key, NULL);
  double start = ib_scene_key(edit->prepared->scene, 0)->time;
  ib_scene_insert_time(edit->scene, key->time, start - key->time);
}

void ib_edit_remove_keys(IbEdit *edit, const GArray *ids) {
  IbScene *scene = edit->scene;
  gboolean loses_first = ib_ids_have(ids, ib_scene_key(scene, 0)->id);
  for (guint k = ib_scene_n_keys(scene); k-- > 0;)
    if (ib_ids_have(ids, ib_scene_key(scene, k)->id) &&
        !(scene->active->is_paths_only && ib_scene_n_keys(scene) <= (scene->active->name ? 1 : 2)))
      remove_key(edit, k);
  if (ib_scene_n_keys(scene) == 0) {
    IbKey *key = ib_scene_add_key(
        scene, NULL, scene->active->name ? ib_scene_key(edit->prepared->scene, 0)->time : 0);
    if (scene->active->rest && edit->prepared->skeleton)
      ib_edit_pose_key(edit, key, edit->prepared->skeleton->bones);
  } else if (loses_first) {
    make_first(edit, ib_scene_key(scene, 0));
  }
}

static int earlier_first(gconstpointer a, gconstpointer b) {
  return IB_COMPARE((*(IbKey *const *)a)->time, (*(IbKey *const *)b)->time);
}

static gboolean would_collide(const IbScene *scene, const GArray *ids, double by) {
  for (guint a = 0; a < ib_scene_n_keys(scene); a++)
    for (guint b = 0; ib_ids_have(ids, ib_scene_key(scene, a)->id) && b < ib_scene_n_keys(scene);
         b++)
      if (!ib_ids_have(ids, ib_scene_key(scene, b)->id) &&
          fabs(ib_scene_key(scene, a)->time + by - ib_scene_key(scene, b)->time) < IB_LEAST_GAP)
        return TRUE;
  return FALSE;
}

static double time_after_move(const IbKey *key, const GArray *ids, double by) {
  return key->time + (ib_ids_have(ids, key->id) ? by : 0);
}

void ib_edit_move_keys(IbEdit *edit, const GArray *ids, double by) {
  IbScene *scene = edit->scene;
  for (guint k = 0; k < ib_scene_n_keys(scene); k++)
    if (ib_ids_have(ids, ib_scene_key(scene, k)->id))
      by = MAX(by, -ib_scene_key(scene, k)->time);
  while (would_collide(scene, ids, by))
    by += round(ib_scene_frame_time(scene));

  /* Strokes that only pass through a key would change if keys were reordered, so they are copied
   * in. */
  gboolean reorders = FALSE;
  for (guint k = 1; k < ib_scene_n_keys(scene); k++)
    reorders |= time_after_move(ib_scene_key(scene, k), ids, by) <
                time_after_move(ib_scene_key(scene, k - 1), ids, by);
  for (guint k = 0; reorders && !edit->prepared->skeleton && k < ib_scene_n_keys(scene); k++)
    ib_edit_complete_key(edit, ib_scene_key(scene, k), NULL);

  int shown = ib_scene_key_at(scene, edit->time);
  if (shown >= 0)
    edit->time = time_after_move(ib_scene_key(scene, shown), ids, by);
  for (guint k = 0; k < ib_scene_n_keys(scene); k++)
    ib_scene_key(scene, k)->time = time_after_move(ib_scene_key(scene, k), ids, by);
  g_ptr_array_sort(scene->active->keys, earlier_first);
  if (reorders)
    ib_scene_renumber_keys(scene);
}

void ib_scene_insert_time(IbScene *scene, double time, double amount) {
  guint first = ib_scene_key_before(scene, time) + (ib_scene_key_at(scene, time) < 0);
  if (first == ib_scene_n_keys(scene))
    return;
  double floor = first == 0 ? 0 : ib_scene_key(scene, first - 1)->time + IB_LEAST_GAP;
  amount = MAX(amount, floor - ib_scene_key(scene, first)->time);
  for (guint k = first; k < ib_scene_n_keys(scene); k++)
    ib_scene_key(scene, k)->time += amount;
}

double ib_scene_duration(const IbScene *scene, guint index) {
  const IbKey *key = ib_scene_key(scene, index);
  if (key != ib_scene_last_key(scene))
    return ib_scene_key(scene, index + 1)->time - key->time;
  if (scene->active->ending >= 0)
    return scene->active->ending;
  return ib_scene_loop(scene, scene->active) == IB_LOOP_CYCLE ? ib_scene_default_gap(scene, key)
                                                              : ib_scene_frame_time(scene);
}

void ib_scene_set_duration(IbScene *scene, guint index, double duration) {
  if (index + 1 == ib_scene_n_keys(scene))
    scene->active->ending = MAX(duration, IB_LEAST_GAP);
  else
    ib_scene_insert_time(scene, ib_scene_key(scene, index + 1)->time,
                         duration - ib_scene_duration(scene, index));
}
