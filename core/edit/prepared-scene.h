/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/active-track.h"
#include "core/plan/plan.h"
#include "core/rig/skeleton.h"

/* A scene with its plan, as the editor shows it. It is reference-counted, and any thread may use
 * it. Times are in milliseconds, and keys, strokes and drawings are those of the active track.
 *
 * A stroke chain is one stroke through time: the stroke and its partners in all the keys. Its id is
 * that of the oldest of them. */
typedef struct IbPreparedScene {
  IbScene *scene;
  struct IbPreparedScene *owner; /* that of the next four members, if it is not this one */
  IbWarnings *warnings;
  IbPlan *plan; /* NULL exactly when there is an error */
  GError *error;
  IbCache *cache;
  IbSkeleton *skeleton; /* of the rest pose; or NULL */
  IbPath rest;          /* that pose, which the skeleton borrows */
  GHashTable *paths;    /* from an id to its IbKeyPath */
  GHashTable *chains;   /* from the id of a stroke to that of an older one in its chain */
} IbPreparedScene;

/* It reuses the matches of unchanged gaps from `earlier`, which may be NULL. */
IbPreparedScene *ib_prepared_new(IbScene *scene, const IbPreparedScene *earlier);
/* The same in three steps, so that the keys can be shown before the gaps are matched. The result of
 * the first can be used at once, and matches a gap when that is asked for. The second takes long,
 * and may run on another thread. The third adds the warnings that this has given, so no other
 * thread may be reading those. */
IbPreparedScene *ib_prepared_start(IbScene *scene, const IbPreparedScene *earlier);
void ib_prepared_match(const IbPreparedScene *prepared);
void ib_prepared_warn(const IbPreparedScene *prepared);

/* Returns a prepared scene in which the track with that id is active. It shares the plan, and so is
 * quick to make. */
IbPreparedScene *ib_prepared_select(IbPreparedScene *prepared, int track);

IbPreparedScene *ib_prepared_ref(IbPreparedScene *prepared);
void ib_prepared_unref(IbPreparedScene *prepared);

/* The active track's art; NULL if there is no plan. */
const IbTrackArt *ib_prepared_art(const IbPreparedScene *prepared);

/* The index in the plan's scene of the track with that id, or -1 if it is not there. */
int ib_prepared_track_index(const IbPreparedScene *prepared, int track);

/* Whether it has a plan in which something moves. */
gboolean ib_prepared_moves(const IbPreparedScene *prepared);

/* Snaps a time to a key that is within half of IB_LEAST_GAP. Unless tracks are stated, it also
 * limits it to the end. */
double ib_prepared_snap(const IbPreparedScene *prepared, double time);

/* The time of the last key of any track, or in a cycle that of its return to the first, or that of
 * the last frame if that is later. */
double ib_prepared_end(const IbPreparedScene *prepared);

/* The time of the next frame (`steps` is 1) or the previous one (-1). Outside the keys, it steps at
 * the frame rate. */
double ib_prepared_step(const IbPreparedScene *prepared, double time, int steps);

/* The index of the last frame at or before a time, ignoring a ping-pong's return. It needs a
 * plan. */
guint ib_prepared_frame(const IbPreparedScene *prepared, double time);

/* A new drawing of the active track, which borrows from the plan. With no plan it is empty. */
IbDrawing *ib_prepared_at(const IbPreparedScene *prepared, double time);

/* These find the scene's path and stroke from which a stroke of the art was derived. They return
 * NULL for NULL, and for a stroke that cannot be edited. */
const IbKeyPath *ib_prepared_path(const IbPreparedScene *prepared, const IbStroke *stroke);
const IbKeyStroke *ib_prepared_stroke(const IbPreparedScene *prepared, const IbStroke *stroke);

int ib_prepared_stroke_chain(const IbPreparedScene *prepared, int stroke);

/* The chain of a drawn stroke, or 0 if it cannot be edited. */
int ib_prepared_drawn_chain(const IbPreparedScene *prepared, const IbDrawnStroke *drawn);

/* The art of one of the scene's keys; NULL if it has none, or has no layer. */
const IbKeyArt *ib_prepared_key(const IbPreparedScene *prepared, const IbKey *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPreparedScene, ib_prepared_unref)
