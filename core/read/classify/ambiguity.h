/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/nearest-layer.h"

/* Warnings about guesses that could easily be wrong. Each names the tags that settle the question,
 * and none is given about a layer that has a role tag. */

/* Warns if a layer that is about to become a key only barely resembles the nearest key. */
void ib_warn_of_weak_resemblance(const IbClassifiedLayer *layer, IbNearestLayer nearest,
                                 IbWarnings *warnings);

/* Warns that a layer, which is now a key or a still, is unlike the other keys. */
void ib_warn_of_unlike_layer(const IbClassifiedLayer *layer, IbWarnings *warnings);

/* Warns of stills that nearly resemble a key, first and last keys that are unlike their series, and
 * series that may be scenery or may continue another. Roles and tracks must be final. */
void ib_warn_of_ambiguous_keys(const IbClassification *classes, IbWarnings *warnings);
