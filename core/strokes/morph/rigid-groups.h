/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* Groups the morphs (IbMorph) that move by one similarity: the whole drawing, or else each part, or
 * else each cluster. Calls ib_morph_set_arcs() on every morph with its group's motion. Returns the
 * overall motion of the moving pairs, which is the identity if their shapes do not support its
 * rotation. */
IbSimilarityTween ib_assign_rigid_groups(const GPtrArray *morphs);
