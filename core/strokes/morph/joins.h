/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/contacts.h"
#include "core/strokes/morph/morph-sample.h"

/* Deforms the samples (IbMorphSample, one for each morph) so that the sites (IbSite) touch or stay
 * fixed as they do in the keys. Each joint's shift is solved by least squares, with springs that
 * resist bending and displacing the strokes. Limbs thus follow the body, and closed chains of
 * strokes flex a little. */
void ib_joins_enforce(const GArray *sites, const GPtrArray *morphs, float t,
                      const GPtrArray *samples);
