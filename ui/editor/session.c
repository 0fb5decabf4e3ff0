/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/session.h"

#include "core/edit/scene-json.h"

/* The default brush width and dab radius are the canvas's longer side divided by these. */
#define BRUSHES_ACROSS 200
#define DABS_ACROSS 30

G_DEFINE_FINAL_TYPE(IbSession, ib_session, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  IbScene *scene;
  IbPreparedScene *earlier, *prepared;
} PrepareJob;

static void prepare(gpointer data) {
  PrepareJob *job = data;
  job->prepared = ib_prepared_new(job->scene, job->earlier);
}

static void on_prepared(gpointer data, gpointer session) {
  PrepareJob *job = data;
  IbSession *self = session;
  g_clear_pointer(&self->prepared, ib_prepared_unref);
  self->prepared = g_steal_pointer(&job->prepared);
  if (job->scene == ib_session_scene(self))
    ib_tweak_clear(&self->tweak);
  if (!self->prepared->skeleton || self->bone >= (int)self->prepared->skeleton->n)
    self->bone = -1;
  ib_session_notify(self, IB_CHANGED_PREPARED);
}

static void free_prepare_job(gpointer data) {
  PrepareJob *job = data;
  ib_scene_unref(job->scene);
  g_clear_pointer(&job->earlier, ib_prepared_unref);
  g_clear_pointer(&job->prepared, ib_prepared_unref);
  g_free(job);
}

static void on_new_scene(IbSession *self) {
  IbScene *scene = ib_session_scene(self);
  PrepareJob job = {.scene = ib_scene_ref(scene),
                    .earlier = self->prepared ? ib_prepared_ref(self->prepared) : NULL};
  ib_worker_submit(self->planner, g_memdup2(&job, sizeof job));
  for (guint i = self->keys->len; i-- > 0;)
    if (ib_scene_find_key(scene, g_array_index(self->keys, int, i)) < 0)
      g_array_remove_index(self->keys, i);
  if (self->keys->len == 0)
    ib_ids_add(self->keys, ib_scene_key(scene, MAX(ib_scene_key_before(scene, self->time), 0))->id);
  g_clear_pointer(&self->message, g_free);
  ib_session_notify(self, IB_CHANGED_ALL & ~IB_CHANGED_PREPARED);
}

void ib_session_load(IbSession *self, IbScene *scene) {
  g_clear_pointer(&self->history, ib_history_free);
  self->history = ib_history_new(scene);
  g_array_set_size(self->strokes, 0);
  on_new_scene(self);
}

void ib_session_change_settings(IbSession *self, const IbSettingsChange *change) {
  int key = ib_scene_key_at(ib_session_scene(self), self->time);
  ib_history_change_settings(self->history, change);
  if (key >= 0)
    self->time = ib_scene_key(ib_session_scene(self), key)->time;
  on_new_scene(self);
}

IbSession *ib_session_new(IbScene *scene, const IbTool *tool) {
  static const IbJobKind preparing = {prepare, on_prepared, free_prepare_job};
  IbSession *self = g_object_new(ib_session_get_type(), NULL);
  float side = MAX(scene->image->canvas.width, scene->image->canvas.height);
  self->planner = ib_worker_new(&preparing, self);
  self->tool = tool;
  self->brush = (IbStyle){.color = {.a = 1}, .pen = {.width = ceilf(side / BRUSHES_ACROSS)}};
  self->dab_radius = ceilf(side / DABS_ACROSS);
  self->time = ib_scene_key(scene, 0)->time;
  ib_session_load(self, scene);
  return self;
}

void ib_session_notify(IbSession *self, IbChanges changes) {
  g_signal_emit(self, changed_signal, 0, changes);
}

void ib_session_watch(IbSession *self, GCallback callback, gpointer widget) {
  g_signal_connect_object(self, "changed", callback, widget, G_CONNECT_SWAPPED);
  ((void (*)(gpointer, IbChanges, IbSession *))callback)(widget, IB_CHANGED_ALL, self);
}

IbEdit *ib_session_edit(IbSession *self) {
  if (self->is_playing)
    ib_session_go_to(self, self->time);
  ib_worker_wait(self->planner);
  return ib_edit_new(self->prepared, self->time);
}

void ib_session_change(IbSession *self, IbScene *scene, gconstpointer run) {
  ib_history_add(self->history, scene, self->time, run);
  on_new_scene(self);
}

void ib_session_commit(IbSession *self, const IbEdit *edit, gconstpointer run) {
  self->time = edit->time;
  /* The key that was changed, or made, becomes the selected one. */
  gboolean is_on_key = ib_scene_key_at(edit->scene, edit->time) >= 0;
  if (ib_scene_n_keys(edit->scene) > ib_scene_n_keys(edit->prepared->scene) ||
      (is_on_key && self->keys->len == 1))
    g_array_set_size(self->keys, 0);
  ib_session_change(self, edit->scene, run);
}

gboolean ib_session_read_json(IbSession *self, const char *text, gsize size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(IbEdit) edit = ib_session_edit(self);
  if (!ib_edit_read_json(edit, text, size, &error)) {
    ib_session_show_error(self, error);
    return FALSE;
  }
  ib_session_commit(self, edit, NULL);
  return TRUE;
}

void ib_session_step_history(IbSession *self, int step) {
  self->time = ib_history_go(self->history, step);
  self->is_playing = FALSE;
  ib_tweak_clear(&self->tweak);
  on_new_scene(self);
}

void ib_session_go_to(IbSession *self, double time) {
  IbChanges changes = IB_CHANGED_TIME | (self->is_playing ? IB_CHANGED_OPTIONS : 0);
  ib_history_end_run(self->history);
  self->time = MAX(time, 0);
  self->is_playing = FALSE;
  ib_session_notify(self, changes);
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
  return self->keys->len > 0
             ? ib_scene_find_key(ib_session_scene(self), g_array_index(self->keys, int, 0))
             : -1;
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

static void set_message(IbSession *self, char *message, gboolean is_error) {
  g_free(self->message);
  self->message = message;
  self->message_is_error = is_error;
  ib_session_notify(self, IB_CHANGED_MESSAGE);
}

void ib_session_inform(IbSession *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  set_message(self, g_strdup_vprintf(format, arguments), FALSE);
  va_end(arguments);
}

void ib_session_show_error(IbSession *self, const GError *error) {
  set_message(self, g_utf8_make_valid(error->message, -1), TRUE);
}

void ib_session_clear_message(IbSession *self) {
  set_message(self, NULL, FALSE);
}

static void ib_session_init(IbSession *self) {
  self->speed = 1;
  self->shows_onion_skins = TRUE;
  self->keys = ib_ids_new();
  self->strokes = ib_ids_new();
  self->bone = -1;
  self->dab_weight = 1;
}

static void finalize(GObject *object) {
  IbSession *self = IB_SESSION(object);
  ib_worker_free(self->planner);
  ib_history_free(self->history);
  ib_tweak_clear(&self->tweak);
  g_clear_pointer(&self->prepared, ib_prepared_unref);
  g_clear_pointer(&self->copied_pose, g_array_unref);
  g_array_unref(self->keys);
  g_array_unref(self->strokes);
  g_free(self->message);
  G_OBJECT_CLASS(ib_session_parent_class)->finalize(object);
}

static void ib_session_class_init(IbSessionClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  changed_signal = g_signal_new("changed", ib_session_get_type(), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}
