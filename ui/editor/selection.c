/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The functions of session.h that select keys, strokes and bones. */

#include "core/edit/marks.h"
#include "ui/editor/tool.h"

static void add_transform(IbSession *self, double time) {
  const IbScene *scene = ib_session_scene(self);
  g_autoptr(GArray) marks = ib_track_marks(scene, scene->active);
  for (guint i = 0; i < marks->len; i++) {
    IbMark mark = g_array_index(marks, IbMark, i);
    if (!mark.is_drawing && fabs(mark.time - time) < IB_LEAST_GAP / 2.0)
      ib_ids_add(self->keys, mark.id);
  }
}

void ib_session_select_transform(IbSession *self, double time) {
  g_array_set_size(self->keys, 0);
  add_transform(self, time);
  ib_session_notify(self, IB_CHANGED_SELECTION);
}

static void keep_only(GArray *ids, GHashTable *kept) {
  for (guint i = ids->len; i-- > 0;)
    if (!g_hash_table_contains(kept, GINT_TO_POINTER(g_array_index(ids, int, i))))
      g_array_remove_index(ids, i);
}

void ib_session_prune_selection(IbSession *self) {
  const IbScene *scene = ib_session_scene(self);
  g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
  for (guint t = 0; t < scene->tracks->len; t++) {
    g_autoptr(GArray) marks = ib_track_marks(scene, ib_scene_track(scene, t));
    g_hash_table_add(present, GINT_TO_POINTER(ib_scene_track(scene, t)->id));
    for (guint i = 0; i < marks->len; i++)
      g_hash_table_add(present, GINT_TO_POINTER(g_array_index(marks, IbMark, i).id));
  }
  keep_only(self->keys, present);
  keep_only(self->tracks, present);
  if (!ib_ids_have(self->tracks, scene->active->id))
    ib_ids_add(g_array_set_size(self->tracks, 0), scene->active->id);
  if (self->keys->len > 0)
    return;
  int key = ib_scene_key(scene, MAX(ib_scene_key_before(scene, ib_session_key_time(self)), 0))->id;
  if (self->tool->places)
    add_transform(self, self->time);
  else if (g_hash_table_contains(present, GINT_TO_POINTER(key)))
    ib_ids_add(self->keys, key);
}

void ib_session_select_key(IbSession *self, guint index) {
  ib_ids_add(g_array_set_size(self->keys, 0), ib_scene_key(ib_session_scene(self), index)->id);
  ib_session_notify(self, IB_CHANGED_SELECTION);
}

void ib_session_show_key(IbSession *self, guint index) {
  g_array_set_size(self->strokes, 0);
  ib_session_go_to(self, ib_scene_key(ib_session_scene(self), index)->time);
  ib_session_select_key(self, index);
}

int ib_session_selected_key(const IbSession *self) {
  int index = -1;
  for (guint i = 0; index < 0 && i < self->keys->len; i++)
    index = ib_scene_find_key(ib_session_scene(self), g_array_index(self->keys, int, i));
  return index;
}

GArray *ib_session_stroke_chains(const IbSession *self, const IbPreparedScene *prepared) {
  GArray *chains = ib_ids_new();
  for (guint i = 0; prepared && i < self->strokes->len; i++)
    ib_ids_add(chains, ib_prepared_stroke_chain(prepared, g_array_index(self->strokes, int, i)));
  return chains;
}

void ib_session_select_stroke_chains(IbSession *self, const GArray *chains) {
  ib_history_end_run(self->history);
  g_array_append_vals(g_array_set_size(self->strokes, 0), chains->data, chains->len);
  ib_session_notify(self, IB_CHANGED_SELECTION);
}

void ib_session_select_bone(IbSession *self, int bone) {
  self->bone = bone;
  ib_session_select_stroke_chain(self, 0);
}

void ib_session_select_stroke_chain(IbSession *self, int chain) {
  ib_history_end_run(self->history);
  g_array_set_size(self->strokes, 0);
  if (chain)
    ib_ids_add(self->strokes, chain);
  ib_session_notify(self, IB_CHANGED_SELECTION);
}
