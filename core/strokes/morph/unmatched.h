/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* Adds a morph for each of `matches` (IbStrokeMatch) that has one stroke only. `morphs` are those
 * of the pairs, which carry it along. */
void ib_morphs_add_unmatched(const GArray *matches, GPtrArray *morphs);
