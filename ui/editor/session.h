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
  IB_CHANGED_MATCHES = 1 << 7, /* all gaps are matched, so the warnings are complete */
  IB_CHANGED_ALL = (1 << 8) - 1,
} IbChanges;

struct _IbSession {
  GObject parent;
  IbHistory *history;
  IbWorker *planner;
  IbWorker *matcher; /* matches the gaps of each prepared scene, which shows meanwhile */
  gboolean is_matching;
  IbPreparedScene *prepared; /* made by `planner`: NULL at first, and may lag the scene */
  IbTweak tweak;             /* a drag's preview, kept until its edit has been prepared */

  double time;
  gboolean is_playing, is_scrubbing;
  double speed; /* negative is backwards */
  double clock; /* while playing: milliseconds into the frames; negative to start from `time` */
  int draft;    /* how many times smaller frames are drawn while they move; 0 is automatic */
  gboolean shows_onion_skins, shows_trail, shows_thumbnails;
  gboolean shows_bone_numbers; /* the list of pieces is open; clearing this closes it */
  int pointed_piece; /* the id of the layer whose row there has the pointer or the focus; or 0 */

  GArray *tracks, *keys, *strokes; /* the selection, as sets of ids; `keys` are marks
                                      (core/edit/marks.h) of any tracks */
  int bone;                        /* the selected bone's index; or -1 */

  const IbTool *tool;
  IbStyle brush;
  gboolean changes_one_key; /* the style or depth of strokes, and not that in every key */
  float dab_radius, dab_weight, eraser_radius;
  GArray *copied_pose; /* IbBone; or NULL */
  GArray *copied_keys; /* a set of marks of `copied_from`; both may be NULL */
  IbPreparedScene *copied_from;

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

/* The playhead's time among the active track's keys. */
static inline double ib_session_key_time(const IbSession *self) {
  return ib_scene_fold(ib_session_scene(self), self->time);
}

static inline gboolean ib_session_is_moving(const IbSession *self) {
  return self->is_playing || self->is_scrubbing || ib_tweak_is_set(&self->tweak);
}

/* Pauses, and starts an edit at the playhead. It blocks until the present scene has been
 * prepared. */
IbEdit *ib_session_edit(IbSession *self);

/* The same, but playing goes on. */
IbEdit *ib_session_edit_playing(IbSession *self);

/* Makes a changed copy of the scene an undo step. See history.h for `run`. */
void ib_session_change(IbSession *self, IbScene *scene, gconstpointer run);

/* The same for a change to the active track, and for an edit, whose time it then goes to. If that
 * track is locked, they say so and return FALSE. */
gboolean ib_session_change_track(IbSession *self, IbScene *scene, gconstpointer run);
gboolean ib_session_commit(IbSession *self, const IbEdit *edit, gconstpointer run);

/* Commits an edit of core/edit/marks.h, which leaves locked tracks alone by itself. */
void ib_session_commit_marks(IbSession *self, const IbEdit *edit);

/* Shows a copy of the scene in which only the active track's placement differs, until a change has
 * been prepared or the tweak is dropped. */
void ib_session_preview(IbSession *self, IbScene *placed);
void ib_session_drop_tweak(IbSession *self);

/* Makes that track the active one and the only selected one. It is no undo step. */
void ib_session_select_track(IbSession *self, int track);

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

/* Selects only the active track's transform key at that time, if it has one. */
void ib_session_select_transform(IbSession *self, double time);

/* Drops from the selection what the scene no longer has. If no key is left, it takes the one that
 * the playhead is in. It notifies nobody. */
void ib_session_prune_selection(IbSession *self);

/* The index of the active track's first selected key, or -1. */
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
