/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/timing.h"
#include "core/rig/binding.h"

/* A scene with all the costly work done, so that any moment of it can be had quickly. It borrows
 * the scene. */
typedef struct IbPlan IbPlan;

IbPlan *ib_plan_new(const IbTrackArt *art, IbWarnings *warnings, GError **error);
void ib_plan_free(IbPlan *plan);

const IbTrackArt *ib_plan_scene(const IbPlan *plan);
const IbTiming *ib_plan_timing(const IbPlan *plan);

/* The drawing at a position (see timing.h), before easing; clamped to the animation. It changes
 * nothing, so any thread may ask, in any order. */
IbDrawing *ib_plan_at(const IbPlan *plan, double position);

/* For a posed scene: the same in another pose of its skeleton, and how its first art is bound. */
IbDrawing *ib_plan_posed(const IbPlan *plan, double position, const IbBone *pose);
void ib_plan_show_weights(const IbPlan *plan, IbWeightsFunc show, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbPlan, ib_plan_free)
