/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib-object.h>

#include "core/edit/edit.h"
#include "core/edit/editor-renderer.h"
#include "core/edit/history.h"
#include "ui/editor/worker.h"

/* All that the editor's widgets share. Whoever changes a field then calls ib_session_notify(). */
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
  IbPreparedScene *prepared; /* NULL at first, and it lags behind the work */
  IbTweak tweak;             /* it lasts until the take catches up with the edit that it led to */

  double time;
  gboolean is_playing, is_scrubbing;
  double speed; /* negative is backwards */
  double clock; /* while playing: milliseconds into the frames; negative to start from `time` */
  int draft;    /* how many times smaller frames are drawn while they move; 0 is automatic */
  gboolean shows_onion_skins, shows_trail;

  GArray *keys, *strokes; /* the selection, as sets of ids */
  int bone;               /* likewise; or -1 */

  const IbTool *tool;
  IbStyle brush;
  float dab_radius, dab_weight;
  GArray *copied_pose; /* IbBone; or NULL */

  char *message; /* or NULL */
  gboolean message_is_error;
};

IbSession *ib_session_new(IbScene *scene, const IbTool *tool);

/* Starts again from another work, with nothing to undo. */
void ib_session_load(IbSession *self, IbScene *scene);

/* Follows a change to the image's settings. It is no edit, and unsaved work stays. */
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

/* Pauses, and starts an edit at the playhead. It waits for the take to catch up. */
IbEdit *ib_session_edit(IbSession *self);

/* Makes the edit an undo step, and goes to its time. See history.h for `run`. */
void ib_session_commit(IbSession *self, const IbEdit *edit, gconstpointer run);

/* The same for a changed copy of the work, where no take was needed. */
void ib_session_change(IbSession *self, IbScene *scene, gconstpointer run);

/* Replaces the keys with those of an animation as text, or else tells the user why not. */
gboolean ib_session_read_json(IbSession *self, const char *text, gsize size);

/* -1 undoes, and 1 redoes. */
void ib_session_step_history(IbSession *self, int step);

/* Pauses there. */
void ib_session_go_to(IbSession *self, double time);

/* Both select just that key. The second goes to it too, with no stroke selected. */
void ib_session_select_key(IbSession *self, guint index);
void ib_session_show_key(IbSession *self, guint index);

/* The index of the first selected key, or -1. */
int ib_session_selected_key(const IbSession *self);

/* The threads of the selected strokes, as a take knows them. */
GArray *ib_session_stroke_chains(const IbSession *self, const IbPreparedScene *prepared);

/* Selects just that thread, or for 0 none. */
void ib_session_select_stroke_chain(IbSession *self, int chain);
void ib_session_select_stroke_chains(IbSession *self, const GArray *chains);

/* Selects that bone, or for -1 none, and no stroke. */
void ib_session_select_bone(IbSession *self, int bone);

/* A message lasts until the next edit or tool. */
void ib_session_inform(IbSession *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
void ib_session_show_error(IbSession *self, const GError *error);
void ib_session_clear_message(IbSession *self);
