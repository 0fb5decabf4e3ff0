/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/contacts.h"
#include "core/strokes/morph/morph-sample.h"

/* Moves the poses (IbMorphSample, one for each morph) so that the sites touch and stay as in the
 * keys, bending them as little as it can. Limbs thus go with the body, and closed chains give a
 * little.
 */
void ib_joins_enforce(const GArray *sites, const GPtrArray *morphs, float t,
                      const GPtrArray *samples);
