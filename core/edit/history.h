/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/edit/active-track.h"

/* The undo stack: a list of scenes, each with the time in the animation at which it was edited. */
typedef struct IbHistory IbHistory;

/* It takes a reference to the scene, which counts as saved. */
IbHistory *ib_history_new(IbScene *scene);
void ib_history_free(IbHistory *history);

IbScene *ib_history_scene(const IbHistory *history);

/* Makes the scene the present one, and drops all that could be redone. Consecutive changes with the
 * same `run`, if that is not NULL, are merged into one step, as while a spin button is held. */
void ib_history_add(IbHistory *history, IbScene *scene, double time, gconstpointer run);

/* Replaces the present scene by one that differs only in which track is active. It is no step. */
void ib_history_replace(IbHistory *history, IbScene *scene);

/* Applies a change that was made in the image to every step, so that no undo takes it back. */
void ib_history_change_settings(IbHistory *history, const IbSettingsChange *change);

/* The next change is a step of its own, whatever its `run`. */
void ib_history_end_run(IbHistory *history);

/* `step` is -1 to undo and 1 to redo. ib_history_go() returns the time of the change that it undid
 * or redid. */
gboolean ib_history_can_go(const IbHistory *history, int step);
double ib_history_go(IbHistory *history, int step);

gboolean ib_history_is_saved(const IbHistory *history);
void ib_history_mark_saved(IbHistory *history);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbHistory, ib_history_free)
