/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* Finds what turns as one body among the morphs (IbMorph): the whole drawing, or else each part, or
 * else each thing in it. Sets every morph's arcs within its body's frame of reference, and returns
 * that of all that moves. */
IbSimilarityTween ib_assign_rigid_groups(const GPtrArray *morphs);
