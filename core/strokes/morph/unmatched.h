/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* Appends a morph for each of `matches` (IbStrokeMatch) that has only one stroke. On entry `morphs`
 * holds those of the pairs, and each new morph moves by an MLS warp fitted to them. */
void ib_morphs_add_unmatched(const GArray *matches, GPtrArray *morphs);
