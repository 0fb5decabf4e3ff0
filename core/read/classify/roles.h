/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* The rules that make a layer a key, a still or ignored, in the order that they are tried. Each
 * skips layers that have a role, except that the backdrop may turn out to be the first key. */

/* Assigns roles from tags and the `keys` setting, and to the frames of an imported animation. */
void ib_roles_assign_explicit(IbClassification *classes, IbKeyChoice keys);

/* Makes the bottom layer the still backdrop if it covers the canvas, and either is blank or shows
 * through the layer above. A picture just over a blank backdrop can be a second one. */
void ib_roles_find_backdrop(IbClassification *classes);

/* Makes keys of layers with paths or a time, of families of two or more, and then of layers that
 * resemble a key. */
void ib_roles_find_keys(IbClassification *classes, IbWarnings *warnings);

/* If there are fewer than two keys, makes keys of the remaining painted layers, apart from evident
 * scenery and watermarks. If that is not enough, empty layers become keys too. */
void ib_roles_find_fallback_keys(IbClassification *classes, IbWarnings *warnings);

/* Makes the undecided layers stills, or ignores them if they are empty or hidden. */
void ib_roles_assign_remaining(IbClassification *classes);

/* Sets a layer's role, replacing any that it had. A hidden layer that would become a still is
 * ignored instead, unless it is tagged "(still)". */
void ib_roles_assign(IbClassifiedLayer *layer, IbRole role, const char *reason);

/* The painted layers (IbClassifiedLayer, borrowed) that could still become keys, bottom first. */
GPtrArray *ib_roles_list_candidates(const IbClassification *classes);

/* The undecided painted layers that look like neither scenery, lettering nor a watermark. */
GPtrArray *ib_roles_list_subjects(const IbClassification *classes);
