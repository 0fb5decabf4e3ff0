/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* The roles that need no weighing: those that come before the reading is chosen (readings.h), and
 * those of the layers that it leaves. Each function skips layers that have a role, except that the
 * backdrop may turn out to be the first key. */

/* Assigns roles from tags and the `keys` setting, and to the frames of an imported animation. */
void ib_roles_assign_explicit(IbClassification *classes, IbKeyChoice keys);

/* Makes the bottom layer the still backdrop if it covers the canvas, and either is blank or shows
 * through the layer above. A picture just over a blank backdrop can be a second one. */
void ib_roles_find_backdrop(IbClassification *classes);

/* Makes keys of the layers that have paths, a time or a track's tag. */
void ib_roles_find_stated_keys(IbClassification *classes);

/* For an image that has only begun: if there are not two keys, and at most one painted layer shows
 * beside the backdrop, that layer and then the empty ones join the classification's only track. */
void ib_roles_find_first_keys(IbClassification *classes);

/* Makes the undecided layers stills, or ignores them if they are empty or hidden. */
void ib_roles_assign_remaining(IbClassification *classes);

/* Sets a layer's role, replacing any that it had. A hidden layer that would become a still is
 * ignored instead, unless it is tagged "(still)". */
void ib_roles_assign(IbClassifiedLayer *layer, IbRole role, const char *reason);
