/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/plan.h"
#include "core/read/classify/classification.h"

/* Everything that follows from one snapshot and one set of settings. */
typedef struct {
  IbClassification *classes;
  IbWarnings *warnings;
  IbTrackArt *art; /* NULL if the image could not be read */
  IbPlan *plan;    /* NULL exactly when there is an error */
  GError *error;
} IbAnimation;

/* Reads and prepares. The caller deals with `strict`, as it may have warnings to add. */
IbAnimation *ib_animation_new(IbSnapshot *snapshot, const IbSettings *settings);
void ib_animation_free(IbAnimation *animation);

/* The same, with a memo to spare it the gaps that are as they were. */
IbAnimation *ib_animation_new_with_cache(IbSnapshot *snapshot, const IbSettings *settings,
                                         IbCache *cache);

/* Fails with the animation's error, or under `strict` with its warnings. */
gboolean ib_animation_check(const IbAnimation *animation, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbAnimation, ib_animation_free)
