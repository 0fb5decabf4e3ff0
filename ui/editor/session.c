/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "ui/editor/session.h"

#include <glib/gi18n-lib.h>

#include "core/edit/marks.h"
#include "core/edit/scene-json.h"
#include "core/edit/tracks.h"

/* The default brush width and dab radius are the canvas's longer side divided by these. */
#define BRUSHES_ACROSS 200
#define DABS_ACROSS 30

/* A scene of more tracks opens with no thumbnails, so that the timeline has their room. */
#define ROWS_ABOVE_THUMBNAILS 3

G_DEFINE_FINAL_TYPE(IbSession, ib_session, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  IbScene *scene;
  IbPreparedScene *earlier, *prepared;
} PrepareJob;

static void prepare(gpointer data) {
  PrepareJob *job = data;
  job->prepared = ib_prepared_start(job->scene, job->earlier);
}

static void match(gpointer prepared) {
  ib_prepared_match(prepared);
}

static void on_matched(gpointer data, gpointer session) {
  IbPreparedScene *prepared = data;
  IbSession *self = session;
  if (prepared->cache != self->prepared->cache)
    return;
  ib_prepared_warn(prepared);
  self->is_matching = FALSE;
  ib_session_notify(self, IB_CHANGED_MATCHES);
}

static void stop_matching(const IbSession *self) {
  if (self->prepared && self->prepared->plan)
    ib_plan_stop_preparing(self->prepared->plan);
}

static void on_prepared(gpointer data, gpointer session) {
  PrepareJob *job = data;
  IbSession *self = session;
  stop_matching(self);
  g_clear_pointer(&self->prepared, ib_prepared_unref);
  self->prepared = g_steal_pointer(&job->prepared);
  if (job->scene == ib_session_scene(self))
    ib_tweak_clear(&self->tweak);
  if (!self->prepared->skeleton || self->bone >= (int)self->prepared->skeleton->n)
    self->bone = -1;
  self->is_matching = TRUE;
  ib_worker_submit(self->matcher, ib_prepared_ref(self->prepared));
  ib_session_notify(self, IB_CHANGED_PREPARED);
}

static void free_prepare_job(gpointer data) {
  PrepareJob *job = data;
  ib_scene_unref(job->scene);
  g_clear_pointer(&job->earlier, ib_prepared_unref);
  g_clear_pointer(&job->prepared, ib_prepared_unref);
  g_free(job);
}

static void submit(IbSession *self, IbScene *scene) {
  PrepareJob job = {.scene = ib_scene_ref(scene),
                    .earlier = self->prepared ? ib_prepared_ref(self->prepared) : NULL};
  ib_worker_submit(self->planner, g_memdup2(&job, sizeof job));
}

static void on_new_scene(IbSession *self) {
  const IbScene *scene = ib_session_scene(self);
  submit(self, ib_session_scene(self));
  if (self->prepared && self->prepared->scene->active->id != scene->active->id)
    self->bone = -1;
  ib_session_prune_selection(self);
  g_clear_pointer(&self->message, g_free);
  ib_session_notify(self, IB_CHANGED_ALL & ~(IB_CHANGED_PREPARED | IB_CHANGED_MATCHES));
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
  static const IbJobKind preparing = {prepare, on_prepared, free_prepare_job},
                         matching = {match, on_matched, (GDestroyNotify)ib_prepared_unref};
  IbSession *self = g_object_new(ib_session_get_type(), NULL);
  float side = MAX(scene->image->canvas.width, scene->image->canvas.height);
  self->planner = ib_worker_new(&preparing, self);
  self->matcher = ib_worker_new(&matching, self);
  self->tool = tool;
  self->shows_thumbnails = scene->tracks->len <= ROWS_ABOVE_THUMBNAILS;
  self->brush = (IbStyle){.color = {.a = 1}, .pen = {.width = ceilf(side / BRUSHES_ACROSS)}};
  self->dab_radius = ceilf(side / DABS_ACROSS);
  self->eraser_radius = ceilf(self->dab_radius / 2);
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

static void wait_until_prepared(IbSession *self) {
  ib_worker_wait(self->planner);
  if (self->prepared->scene == ib_session_scene(self))
    return;
  submit(self, ib_session_scene(self));
  ib_worker_wait(self->planner);
}

IbEdit *ib_session_edit_playing(IbSession *self) {
  wait_until_prepared(self);
  return ib_edit_new(self->prepared, self->time);
}

IbEdit *ib_session_edit(IbSession *self) {
  if (self->is_playing)
    ib_session_go_to(self, self->time);
  return ib_session_edit_playing(self);
}

void ib_session_change(IbSession *self, IbScene *scene, gconstpointer run) {
  ib_history_add(self->history, scene, self->time, run);
  on_new_scene(self);
}

/* The controls are told that the scene has changed, so that they show its values again. */
static gboolean refuse_if_locked(IbSession *self, const IbScene *scene) {
  if (!scene->active->is_locked)
    return FALSE;
  g_autofree char *label = ib_track_label(scene->active);
  ib_session_drop_tweak(self);
  ib_session_notify(self, IB_CHANGED_SCENE);
  ib_session_inform(self, _("“%s” is locked. Click the padlock in its row to change it."), label);
  return TRUE;
}

gboolean ib_session_change_track(IbSession *self, IbScene *scene, gconstpointer run) {
  if (refuse_if_locked(self, scene))
    return FALSE;
  ib_session_change(self, scene, run);
  return TRUE;
}

void ib_session_commit_marks(IbSession *self, const IbEdit *edit) {
  self->time = ib_edit_result_time(edit);
  ib_session_change(self, edit->scene, NULL);
}

gboolean ib_session_commit(IbSession *self, const IbEdit *edit, gconstpointer run) {
  if (refuse_if_locked(self, edit->scene))
    return FALSE;
  self->time = ib_edit_result_time(edit);
  /* The key that was changed, or made, becomes the selected one. */
  gboolean is_on_key = ib_scene_key_at(edit->scene, edit->time) >= 0;
  if (ib_scene_n_keys(edit->scene) > ib_scene_n_keys(edit->prepared->scene) ||
      (is_on_key && self->keys->len == 1))
    g_array_set_size(self->keys, 0);
  ib_session_change(self, edit->scene, run);
  return TRUE;
}

/* The plan must have the track as one that is placed, so the first move of a track is prepared in
 * full. */
void ib_session_preview(IbSession *self, IbScene *placed) {
  if (!self->tweak.placed && !ib_prepared_can_place(self->prepared, placed))
    submit(self, placed);
  ib_tweak_clear(&self->tweak);
  self->tweak.placed = ib_scene_ref(placed);
  ib_session_notify(self, IB_CHANGED_TWEAK);
}

void ib_session_drop_tweak(IbSession *self) {
  if (self->tweak.placed)
    submit(self, ib_session_scene(self));
  ib_tweak_clear(&self->tweak);
  ib_session_notify(self, IB_CHANGED_TWEAK);
}

void ib_session_select_track(IbSession *self, int track) {
  ib_ids_add(g_array_set_size(self->tracks, 0), track);
  if (ib_session_scene(self)->active->id == track) {
    ib_session_notify(self, IB_CHANGED_SELECTION);
    return;
  }
  wait_until_prepared(self);
  g_autoptr(IbPreparedScene) earlier = self->prepared;
  self->prepared = ib_prepared_select(earlier, track);
  ib_history_replace(self->history, self->prepared->scene);
  self->bone = -1;
  g_array_set_size(self->strokes, 0);
  g_array_set_size(self->keys, 0);
  ib_session_prune_selection(self);
  g_clear_pointer(&self->message, g_free);
  ib_session_notify(self, IB_CHANGED_ALL);
}

gboolean ib_session_read_json(IbSession *self, const char *text, gsize size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(IbEdit) edit = ib_session_edit(self);
  if (!ib_edit_read_json(edit, text, size, &error)) {
    ib_session_show_error(self, error);
    return FALSE;
  }
  g_array_set_size(self->keys, 0);
  ib_session_commit_marks(self, edit);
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
  self->tracks = ib_ids_new();
  self->keys = ib_ids_new();
  self->strokes = ib_ids_new();
  self->bone = -1;
  self->dab_weight = 1;
}

static void finalize(GObject *object) {
  IbSession *self = IB_SESSION(object);
  ib_worker_free(self->planner);
  stop_matching(self);
  ib_worker_free(self->matcher);
  g_clear_pointer(&self->copied_keys, g_array_unref);
  g_clear_pointer(&self->copied_from, ib_prepared_unref);
  g_array_unref(self->tracks);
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
