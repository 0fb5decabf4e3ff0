/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/animation.h"
#include "core/edit/scene.h"
#include "core/rig/skeleton.h"

/* A work, written as an image and read back as the filter would read it. It is shared, and any
 * thread may use it.
 *
 * A thread is one stroke through time: it and its partners in all the keys. It goes by the id of
 * the oldest of them. */
typedef struct {
  IbWork *work;
  IbAnimation *animation; /* or NULL */
  const IbPlan *plan;     /* NULL exactly when there is an error */
  GError *error;
  IbMemo *memo;
  IbSkeleton *skeleton; /* of the rest pose; or NULL */
  GHashTable *paths;    /* id to IbWorkPath */
  GHashTable *threads;  /* the id of a stroke to that of an older one in its thread */
} IbTake;

/* `earlier`, which may be NULL, spares it the work on gaps that are the same there. */
IbTake *ib_take_new(IbWork *work, const IbTake *earlier);
IbTake *ib_take_ref(IbTake *take);
void ib_take_unref(IbTake *take);

/* A position of the plan (see timing.h) for a time, and the reverse. Both need a plan. */
double ib_take_position(const IbTake *take, double time);
double ib_take_time(const IbTake *take, double position);

/* The time of the last key, or in a cycle that of the return to the first. */
double ib_take_end(const IbTake *take);

/* The time of the frame that is `steps` (1 or -1) on from a time. Frames go on past both ends. */
double ib_take_step(const IbTake *take, double time, int steps);

/* The last frame at or before a time, on the way forward. It needs a plan. */
guint ib_take_frame(const IbTake *take, double time);

/* It borrows from the take. With no plan it is empty. */
IbDrawing *ib_take_at(const IbTake *take, double time);

/* The path of the work that a stroke of the scene is in, and that stroke. NULL for NULL, and for a
 * stroke that the work cannot edit. */
const IbWorkPath *ib_take_path(const IbTake *take, const IbStroke *stroke);
const IbWorkStroke *ib_take_stroke(const IbTake *take, const IbStroke *stroke);

int ib_take_thread(const IbTake *take, int stroke);

/* 0 for a mark that cannot be edited. */
int ib_take_mark_thread(const IbTake *take, const IbMark *mark);

/* The scene's key for one of the work's, or NULL. */
const IbKey *ib_take_key(const IbTake *take, const IbWorkKey *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbTake, ib_take_unref)
