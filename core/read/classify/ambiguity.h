/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/nearest-layer.h"

/* Warnings about guesses that could as well have gone the other way. Each names the tag that
 * settles it, and none is given about a layer that has a role tag. */

/* Of a layer that is about to become a key by its likeness to one. */
void ib_warn_of_weak_resemblance(const IbClassifiedLayer *layer, IbNearestLayer nearest,
                                 IbWarnings *warnings);

/* Of a layer, key or still, that is unlike the other keys. */
void ib_warn_of_unlike_layer(const IbClassifiedLayer *layer, IbWarnings *warnings);

/* Of stills that are nearly like a key, keys that are not, and tracks that may be something else.
 * For when all roles and tracks are settled. */
void ib_warn_of_ambiguous_keys(const IbClassification *classes, IbWarnings *warnings);
