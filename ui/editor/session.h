/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib-object.h>

#include "core/edit/edit.h"
#include "core/edit/editor-renderer.h"
#include "core/edit/history.h"
#include "ui/editor/worker.h"

/* The state that the editor's widgets share. After changing a field, call ib_session_notify().
 * Times are in milliseconds, and keys, strokes and bones are those of the scene's active track. */
G_DECLARE_FINAL_TYPE(IbSession, ib_session, IB, SESSION, GObject)

typedef struct IbTool IbTool;

typedef enum {
  IB_CHANGED_SCENE = 1 << 0,
  IB_CHANGED_PREPARED = 1 << 1,
  IB_CHANGED_TIME = 1 << 2,
  IB_CHANGED_SELECTION = 1 << 3,
  IB_CHANGED_OPTIONS = 1 << 4, /* the tool, playing, being saved, and what is shown */
  IB_CHANGED_TWEAK = 1 << 5,
  IB_CHANGED_MESSAGE = 1 << 6,
  IB_CHANGED_ALL = (1 << 7) - 1,
} IbChanges;

struct _IbSession {
  GObject parent;
  IbHistory *history;
  IbWorker *planner;
  IbPreparedScene *prepared; /* made by `planner`: NULL at first, and may lag the scene */
  IbTweak tweak;             /* a drag's preview, kept until its edit has been prepared */

  double time;
  gboolean is_playing, is_scrubbing;
  double speed; /* negative is backwards */
  double clock; /* while playing: milliseconds into the frames; negative to start from `time` */
  int draft;    /* how many times smaller frames are drawn while they move; 0 is automatic */
  gboolean shows_onion_skins, shows_trail;

  GArray *keys, *strokes; /* the selection, as sets of ids */
  int bone;               /* the selected bone's index; or -1 */

  const IbTool *tool;
  IbStyle brush;
  float dab_radius, dab_weight;
  GArray *copied_pose; /* IbBone; or NULL */

  char *message; /* or NULL */
  gboolean message_is_error;
};

IbSession *ib_session_new(IbScene *scene, const IbTool *tool);

/* Replaces the scene, and clears the undo history. */
void ib_session_load(IbSession *self, IbScene *scene);

/* Applies a change that was made to the image's settings. It adds no undo step, and keeps unsaved
 * changes. */
void ib_session_change_settings(IbSession *self, const IbSettingsChange *change);

void ib_session_notify(IbSession *self, IbChanges changes);

/* Calls `callback(widget, changes, session)` at once, and then for as long as the widget lives. */
void ib_session_watch(IbSession *self, GCallback callback, gpointer widget);

static inline IbScene *ib_session_scene(const IbSession *self) {
  return ib_history_scene(self->history);
}

static inline gboolean ib_session_is_moving(const IbSession *self) {
  return self->is_playing || self->is_scrubbing || ib_tweak_is_set(&self->tweak);
}

/* Pauses, and starts an edit at the playhead. It blocks until the present scene has been
 * prepared. */
IbEdit *ib_session_edit(IbSession *self);

/* Makes the edit an undo step, and goes to its time. See history.h for `run`. */
void ib_session_commit(IbSession *self, const IbEdit *edit, gconstpointer run);

/* The same for a copy of the scene that was changed directly, without an IbEdit. */
void ib_session_change(IbSession *self, IbScene *scene, gconstpointer run);

/* Replaces the keys with those of a scene's JSON. On failure it shows the error, and returns
 * FALSE. */
gboolean ib_session_read_json(IbSession *self, const char *text, gsize size);

/* -1 undoes, and 1 redoes. */
void ib_session_step_history(IbSession *self, int step);

/* Pauses, and moves the playhead. */
void ib_session_go_to(IbSession *self, double time);

/* Both select only that key. The second also moves the playhead to it, and deselects all
 * strokes. */
void ib_session_select_key(IbSession *self, guint index);
void ib_session_show_key(IbSession *self, guint index);

/* The index of the first selected key, or -1. */
int ib_session_selected_key(const IbSession *self);

/* A new set of the selected strokes' chains in `prepared`. It is empty if that is NULL. */
GArray *ib_session_stroke_chains(const IbSession *self, const IbPreparedScene *prepared);

/* Selects only that stroke chain, or for 0 none. */
void ib_session_select_stroke_chain(IbSession *self, int chain);
void ib_session_select_stroke_chains(IbSession *self, const GArray *chains);

/* Selects that bone, or for -1 none, and no stroke. */
void ib_session_select_bone(IbSession *self, int bone);

/* A message lasts until the next edit, command or change of tool. */
void ib_session_inform(IbSession *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ib_session_show_error(IbSession *self, const GError *error);
void ib_session_clear_message(IbSession *self);
