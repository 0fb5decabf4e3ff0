/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/plan.h"
#include "core/read/classify/classification.h"

/* The whole way from an image to a plan, for one snapshot and one set of settings: how its items
 * were classified, the plan or the error, and the warnings. It owns them all. */
typedef struct {
  IbClassification *classes;
  IbWarnings *warnings;
  IbPlan *plan; /* NULL exactly when there is an error */
  GError *error;
} IbAnimation;

/* Reads the image and makes its plan, with no gap matched yet, and so with no warning about one.
 * The caller deals with `strict`, as it may have warnings to add. */
IbAnimation *ib_animation_start(IbSnapshot *snapshot, const IbSettings *settings);

/* Matches any gaps that the frames still need, and adds the warnings about them all. */
void ib_animation_prepare(IbAnimation *animation);

/* Calls ib_animation_start() and then ib_animation_prepare(). */
IbAnimation *ib_animation_new(IbSnapshot *snapshot, const IbSettings *settings);
void ib_animation_free(IbAnimation *animation);

/* Fails with the animation's error, or under `strict` with its warnings. */
gboolean ib_animation_check(const IbAnimation *animation, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbAnimation, ib_animation_free)
