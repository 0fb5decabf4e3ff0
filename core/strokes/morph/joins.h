/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/contacts.h"
#include "core/strokes/morph/morph-sample.h"

/* Moves the samples (IbMorphSample, one for each morph) so that the contacts (IbContact) hold.
 *
 * First each stroke is shifted as a whole, by least squares, so that limbs follow the body and what
 * lies on a limb follows that. Then the ends of lines are nudged onto their hosts. Neither step
 * moves strokes that all go straight and do not slide, since their contacts hold already. */
void ib_joins_enforce(const GArray *contacts, const GPtrArray *morphs, float t,
                      const GPtrArray *samples);
