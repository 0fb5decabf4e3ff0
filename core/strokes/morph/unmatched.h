/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* Adds a morph for each of `partners` (IbPartners) that has one stroke only. `morphs` are those of
 * the pairs, which carry it along. */
void ib_loners_add(const GArray *partners, GPtrArray *morphs);
