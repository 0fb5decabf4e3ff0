/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/strokes.h"

/* The part of a plan that moves painted objects between keys. */
typedef struct IbObjectPlan IbObjectPlan;

/* Borrows the scene and the timing. The strokes steer the pixels. Cels that they only bend go into
 * `bent`, with their new IbPixels. Warns wherever it has to fade. */
IbObjectPlan *ib_object_plan_new(const IbTrackArt *art, const IbTiming *timing,
                                 const IbStrokePlan *strokes, GHashTable *bent,
                                 IbWarnings *warnings);
void ib_object_plan_free(IbObjectPlan *plan);

/* Adds the sprites, unsorted, to a drawing that has its marks. On a key, those are only of parts
 * that pass through it. Returns whether they include the keys' paper. */
gboolean ib_object_plan_draw(const IbObjectPlan *plan, const IbMoment *moment, IbDrawing *drawing);
