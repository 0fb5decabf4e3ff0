/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* The rules that make a layer a key, a still or ignored, in the order that they are tried. Each
 * leaves decided layers alone, except that the backdrop may turn out to be the first key. */

/* By tags, by the `keys` setting, and by being a frame of an opened animation. */
void ib_roles_assign_explicit(IbClassification *classes, IbKeyChoice keys);

void ib_roles_find_backdrop(IbClassification *classes);

/* Layers with paths or a time, families, and what resembles those. */
void ib_roles_find_keys(IbClassification *classes, IbWarnings *warnings);

/* Finds two keys if the rules above did not. */
void ib_roles_find_fallback_keys(IbClassification *classes, IbWarnings *warnings);

/* The rest are still. */
void ib_roles_assign_remaining(IbClassification *classes);

/* Gives a layer its role, whatever it had. A hidden one is ignored, unless it is tagged as still.
 */
void ib_roles_assign(IbClassifiedLayer *layer, IbRole role, const char *reason);

/* The painted layers (IbClassifiedLayer, borrowed) that could still become keys, bottom first. */
GPtrArray *ib_roles_list_candidates(const IbClassification *classes);

/* The undecided painted layers that look like neither scenery, lettering nor a watermark. */
GPtrArray *ib_roles_list_subjects(const IbClassification *classes);
