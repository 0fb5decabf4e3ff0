/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/marks.h"

#include "core/edit/keys.h"
#include "core/edit/placement.h"
#include "core/edit/tracks.h"

static void add_mark(GArray *marks, int id, double time, gboolean is_drawing) {
  g_array_append_vals(marks, &(IbMark){id, time, is_drawing}, 1);
}

GArray *ib_track_marks(const IbScene *scene, const IbTrack *track) {
  GArray *marks = g_array_new(FALSE, FALSE, sizeof(IbMark));
  g_autofree double *times = ib_scene_key_times(scene, track);
  gboolean has_drawings =
      !ib_track_is_picture(track) && (track->kind == IB_TRACK_ART || track->keys->len > 1);
  for (guint k = 0; has_drawings && k < track->keys->len; k++)
    add_mark(marks, ib_track_key(track, k)->id, times[k], TRUE);
  for (guint i = 0; i < track->transforms->len; i++)
    add_mark(marks, ib_track_transform(track, i)->id, ib_track_transform(track, i)->time, FALSE);
  for (guint i = 0; i < track->parents->len; i++)
    add_mark(marks, ib_track_parent(track, i)->id, ib_track_parent(track, i)->time, FALSE);
  return marks;
}

/* A new array of the track's marks that are among `ids`. */
static GArray *list_chosen(const IbScene *scene, const IbTrack *track, const GArray *ids) {
  GArray *marks = ib_track_marks(scene, track);
  for (guint i = marks->len; i-- > 0;)
    if (!ib_ids_have(ids, g_array_index(marks, IbMark, i).id))
      g_array_remove_index(marks, i);
  return marks;
}

static gboolean has_drawings(const GArray *marks) {
  return marks->len > 0 && g_array_index(marks, IbMark, 0).is_drawing;
}

/* A new set of the unlocked tracks that have any of the marks. */
static GArray *list_tracks(const IbScene *scene, const GArray *ids) {
  GArray *tracks = ib_ids_new();
  for (guint t = 0; t < scene->tracks->len; t++) {
    g_autoptr(GArray) marks = list_chosen(scene, ib_scene_track(scene, t), ids);
    if (marks->len > 0 && !ib_scene_track(scene, t)->is_locked)
      ib_ids_add(tracks, ib_scene_track(scene, t)->id);
  }
  return tracks;
}

double ib_scene_first_mark(const IbScene *scene, const GArray *ids) {
  double first = G_MAXDOUBLE;
  for (guint t = 0; t < scene->tracks->len; t++) {
    g_autoptr(GArray) marks = list_chosen(scene, ib_scene_track(scene, t), ids);
    for (guint i = 0; i < marks->len; i++)
      first = MIN(first, g_array_index(marks, IbMark, i).time);
  }
  return first < G_MAXDOUBLE ? first : -1;
}

static void remove_placements(IbScene *scene, IbTrack *track, const GArray *ids) {
  for (guint i = track->transforms->len; i-- > 0;) {
    if (!ib_ids_have(ids, ib_track_transform(track, i)->id))
      continue;
    ib_scene_drop_route(scene, ib_track_transform(track, i));
    g_array_remove_index(track->transforms, i);
  }
  for (guint i = track->parents->len; i-- > 0;)
    if (ib_ids_have(ids, ib_track_parent(track, i)->id))
      g_array_remove_index(track->parents, i);
  ib_track_sort_marks(scene, track);
}

/* Removes the other entries that lie where those of `ids` do, and sorts what is left. */
static void replace_covered(IbScene *scene, IbTrack *track, const GArray *ids) {
  g_autoptr(GArray) marks = ib_track_marks(scene, track);
  g_autoptr(GArray) chosen = list_chosen(scene, track, ids);
  g_autoptr(GArray) covered = ib_ids_new();
  for (guint i = 0; i < marks->len; i++)
    for (guint j = 0; j < chosen->len; j++) {
      IbMark old = g_array_index(marks, IbMark, i), own = g_array_index(chosen, IbMark, j);
      if (!own.is_drawing && !ib_ids_have(ids, old.id) && fabs(old.time - own.time) < IB_LEAST_GAP)
        ib_ids_add(covered, old.id);
    }
  remove_placements(scene, track, covered);
}

static void move_placements(IbScene *scene, IbTrack *track, const GArray *ids, double by) {
  for (guint i = 0; i < track->transforms->len; i++)
    ib_track_transform(track, i)->time += by * ib_ids_have(ids, ib_track_transform(track, i)->id);
  for (guint i = 0; i < track->parents->len; i++)
    ib_track_parent(track, i)->time += by * ib_ids_have(ids, ib_track_parent(track, i)->id);
  replace_covered(scene, track, ids);
}

/* Tracks that take the lead's times must have their own before any is changed. */
static void detach_times(IbScene *scene, const GArray *tracks) {
  int active = scene->active->id;
  for (guint t = 0; t < tracks->len; t++)
    ib_scene_select_track(scene, g_array_index(tracks, int, t));
  if (ib_scene_find_track(scene, active))
    ib_scene_select_track(scene, active);
}

void ib_edit_move_marks(IbEdit *edit, const GArray *ids, double by) {
  IbScene *scene = edit->scene;
  g_autoptr(GArray) tracks = list_tracks(scene, ids);
  detach_times(scene, tracks);
  int active = scene->active->id;
  double time = edit->playhead;
  by = MAX(by, -ib_scene_first_mark(scene, ids));
  for (guint t = 0; t < tracks->len; t++) {
    IbTrack *track = ib_scene_find_track(scene, g_array_index(tracks, int, t));
    g_autoptr(GArray) marks = list_chosen(scene, track, ids);
    for (guint i = 0; i < marks->len; i++)
      if (fabs(g_array_index(marks, IbMark, i).time - edit->playhead) < IB_LEAST_GAP / 2.0)
        time = g_array_index(marks, IbMark, i).time + by;
    move_placements(scene, track, ids, by);
    if (!has_drawings(marks))
      continue;
    ib_edit_select_track(edit, track->id);
    double wait = ib_scene_wait(scene), before = edit->time;
    ib_edit_move_keys(edit, ids, by);
    ib_scene_keep_wait(scene, wait);
    time = edit->time != before ? edit->time : time;
  }
  ib_edit_select_track(edit, active);
  edit->time = edit->playhead = time;
}

void ib_edit_remove_marks(IbEdit *edit, const GArray *ids) {
  g_autoptr(GArray) tracks = list_tracks(edit->scene, ids);
  detach_times(edit->scene, tracks);
  int active = edit->scene->active->id;
  for (guint t = 0; t < tracks->len; t++) {
    IbTrack *track = ib_scene_find_track(edit->scene, g_array_index(tracks, int, t));
    g_autoptr(GArray) marks = list_chosen(edit->scene, track, ids);
    remove_placements(edit->scene, track, ids);
    if (!has_drawings(marks))
      continue;
    ib_edit_select_track(edit, track->id);
    ib_edit_remove_keys(edit, ids);
  }
  if (ib_scene_find_track(edit->scene, active))
    ib_edit_select_track(edit, active);
}

static void delay_placements(IbTrack *track, double time, double amount) {
  double before = ib_track_mark_before(track, time - IB_LEAST_GAP),
         first = ib_track_mark_after(track, time - IB_LEAST_GAP);
  amount = MAX(amount, (before < 0 ? 0 : before + IB_LEAST_GAP) - first);
  for (guint i = 0; first >= 0 && i < track->transforms->len; i++)
    ib_track_transform(track, i)->time += amount * (ib_track_transform(track, i)->time >= first);
  for (guint i = 0; first >= 0 && i < track->parents->len; i++)
    ib_track_parent(track, i)->time += amount * (ib_track_parent(track, i)->time >= first);
}

void ib_scene_set_gaps(IbScene *scene, const GArray *ids, double duration) {
  g_autoptr(GArray) tracks = list_tracks(scene, ids);
  detach_times(scene, tracks);
  IbTrack *active = scene->active;
  for (guint t = 0; t < tracks->len; t++) {
    IbTrack *track = scene->active = ib_scene_find_track(scene, g_array_index(tracks, int, t));
    g_autoptr(GArray) marks = list_chosen(scene, track, ids);
    for (guint i = 0; i < marks->len; i++) {
      IbMark mark = g_array_index(marks, IbMark, i);
      if (mark.is_drawing) {
        ib_scene_set_duration(scene, ib_scene_find_key(scene, mark.id), duration);
        continue;
      }
      g_autoptr(GArray) one = g_array_append_val(ib_ids_new(), mark.id);
      double from = ib_scene_first_mark(scene, one), to = ib_track_mark_after(track, from);
      if (to >= 0)
        delay_placements(track, to, from + duration - to);
    }
  }
  scene->active = active;
}

void ib_scene_delay_marks(IbScene *scene, double time, double amount) {
  delay_placements(scene->active, time, amount);
  g_autoptr(GArray) marks = ib_track_marks(scene, scene->active);
  if (!has_drawings(marks))
    return;
  double wait = ib_scene_wait(scene);
  ib_scene_insert_time(scene, time, amount);
  ib_scene_keep_wait(scene, wait);
}

static void paste_drawing(IbEdit *edit, int id, double time, GArray *copies) {
  int source = ib_scene_find_key(edit->prepared->scene, id),
      index = ib_scene_key_at(edit->scene, time);
  if (source < 0 || (index >= 0 && ib_scene_key(edit->scene, index)->id == id))
    return;
  const IbKey *model = ib_scene_key(edit->prepared->scene, source);
  g_autoptr(IbDrawing) present = edit->drawing;
  edit->drawing = ib_prepared_at(edit->prepared, model->time);
  edit->time = time;
  IbKey *key = index < 0                               ? ib_edit_make_key(edit)
               : ib_edit_update_key(edit, index, NULL) ? ib_scene_key(edit->scene, index)
                                                       : NULL;
  if (!key)
    return;
  key->gap[IB_GAP_EASING] = model->gap[IB_GAP_EASING];
  key->curve = model->curve;
  g_array_append_vals(g_array_set_size(key->pins, 0), model->pins->data, model->pins->len);
  if (model->pieces && !key->pieces)
    key->pieces = g_array_ref(model->pieces);
  ib_ids_add(copies, key->id);
}

/* A copy gives all channels, so that it looks the same wherever it is put. It keeps its route only
 * if the key that this leads to comes too. */
static void paste_placements(IbEdit *edit, IbPreparedScene *source, const GArray *ids, double by,
                             GArray *copies) {
  const IbTrack *from = source->scene->active;
  IbTrack *to = edit->scene->active;
  ib_scene_state_tracks(edit->scene);
  for (guint i = 0; i < from->transforms->len; i++) {
    IbTransformKey key = *ib_track_transform(from, i);
    if (!ib_ids_have(ids, key.id))
      continue;
    IbTransformState state = ib_prepared_transform(source, key.time);
    for (IbChannel c = 0; c < IB_CHANNELS; c++)
      if (!ib_transform_key_gives(&key, c))
        ib_transform_key_set(&key, c, round(state.values[c] * 1000) / 1000);
    const IbCurve *route =
        i + 1 < from->transforms->len && ib_ids_have(ids, ib_track_transform(from, i + 1)->id)
            ? ib_scene_route(source->scene, key.route)
            : NULL;
    key.id = ib_new_id();
    key.time += by;
    key.route = route ? ib_new_id() : 0;
    key.orients &= route != NULL;
    if (route)
      ib_scene_set_route(edit->scene, key.route, route);
    g_array_append_val(to->transforms, key);
    ib_ids_add(copies, key.id);
  }
  replace_covered(edit->scene, to, copies);
}

/* A parent that is gone, or that would make a circle, is left out. */
static void paste_parents(IbEdit *edit, const IbTrack *from, const GArray *ids, double by,
                          GArray *copies) {
  double playhead = edit->playhead;
  for (guint i = 0; i < from->parents->len; i++) {
    const IbParentKey *key = ib_track_parent(from, i);
    edit->playhead = key->time + by;
    if (ib_ids_have(ids, key->id) &&
        (!key->track || ib_scene_find_track(edit->scene, key->track)) &&
        ib_edit_set_parent(edit, key->track, key->has_bone ? &key->bone : NULL, NULL) &&
        ib_track_parent_at(edit->scene->active, edit->playhead))
      ib_ids_add(copies, ib_track_parent_at(edit->scene->active, edit->playhead)->id);
  }
  edit->playhead = playhead;
}

GArray *ib_edit_paste_marks(IbEdit *edit, IbPreparedScene *source, const GArray *ids) {
  GArray *copies = ib_ids_new();
  g_autoptr(GArray) tracks = list_tracks(source->scene, ids);
  double by = edit->playhead - ib_scene_first_mark(source->scene, ids);
  int active = edit->scene->active->id;
  for (guint t = 0; t < tracks->len; t++) {
    g_autoptr(IbPreparedScene) own = ib_prepared_select(source, g_array_index(tracks, int, t));
    g_autoptr(GArray) marks = list_chosen(own->scene, own->scene->active, ids);
    const IbTrack *target = ib_scene_find_track(
        edit->scene, tracks->len == 1 && !has_drawings(marks) ? active : own->scene->active->id);
    if (!target || target->is_locked)
      continue;
    ib_edit_select_track(edit, target->id);
    for (guint i = 0; i < marks->len && g_array_index(marks, IbMark, i).is_drawing; i++)
      paste_drawing(edit, g_array_index(marks, IbMark, i).id,
                    g_array_index(marks, IbMark, i).time + by, copies);
    if (g_array_index(marks, IbMark, marks->len - 1).is_drawing)
      continue;
    paste_placements(edit, own, ids, by, copies);
    paste_parents(edit, own->scene->active, ids, by, copies);
  }
  if (ib_scene_find_track(edit->scene, active))
    ib_edit_select_track(edit, active);
  edit->time = edit->playhead;
  return copies;
}
