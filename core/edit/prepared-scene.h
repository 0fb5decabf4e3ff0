/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/scene.h"
#include "core/plan/animation.h"
#include "core/rig/skeleton.h"

/* A work, written as an image and read back as the filter would read it. It is shared, and any
 * thread may use it.
 *
 * A thread is one stroke through time: it and its partners in all the keys. It goes by the id of
 * the oldest of them. */
typedef struct {
  IbScene *scene;
  IbAnimation *animation; /* or NULL */
  const IbPlan *plan;     /* NULL exactly when there is an error */
  GError *error;
  IbCache *cache;
  IbSkeleton *skeleton; /* of the rest pose; or NULL */
  GHashTable *paths;    /* id to IbKeyPath */
  GHashTable *chains;   /* the id of a stroke to that of an older one in its thread */
} IbPreparedScene;

/* `earlier`, which may be NULL, spares it the work on gaps that are the same there. */
IbPreparedScene *ib_prepared_new(IbScene *scene, const IbPreparedScene *earlier);
IbPreparedScene *ib_prepared_ref(IbPreparedScene *prepared);
void ib_prepared_unref(IbPreparedScene *prepared);

/* A position of the plan (see timing.h) for a time, and the reverse. Both need a plan. */
double ib_prepared_position(const IbPreparedScene *prepared, double time);
double ib_prepared_time(const IbPreparedScene *prepared, double position);

/* The time of the last key, or in a cycle that of the return to the first. */
double ib_prepared_end(const IbPreparedScene *prepared);

/* The time of the frame that is `steps` (1 or -1) on from a time. Frames go on past both ends. */
double ib_prepared_step(const IbPreparedScene *prepared, double time, int steps);

/* The last frame at or before a time, on the way forward. It needs a plan. */
guint ib_prepared_frame(const IbPreparedScene *prepared, double time);

/* It borrows from the take. With no plan it is empty. */
IbDrawing *ib_prepared_at(const IbPreparedScene *prepared, double time);

/* The path of the work that a stroke of the scene is in, and that stroke. NULL for NULL, and for a
 * stroke that the work cannot edit. */
const IbKeyPath *ib_prepared_path(const IbPreparedScene *prepared, const IbStroke *stroke);
const IbKeyStroke *ib_prepared_stroke(const IbPreparedScene *prepared, const IbStroke *stroke);

int ib_prepared_stroke_chain(const IbPreparedScene *prepared, int stroke);

/* 0 for a mark that cannot be edited. */
int ib_prepared_drawn_chain(const IbPreparedScene *prepared, const IbDrawnStroke *drawn);

/* The scene's key for one of the work's, or NULL. */
const IbKeyArt *ib_prepared_key(const IbPreparedScene *prepared, const IbKey *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPreparedScene, ib_prepared_unref)
