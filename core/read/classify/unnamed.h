/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Finds owners for the paths that no name ties to a layer: by how the layers were copied, by the
 * ink that they trace, and by the order of the stacks. Failing those, they may make the keys alone.
 */
void ib_owners_guess(IbClassification *classes, IbWarnings *warnings);

/* A first key has no second to show that its paths are its own. If no layer owns any, this gives
 * the layer those that trace its ink, or if it is empty the only one. Returns them
 * (IbClassifiedPath). */
GPtrArray *ib_owners_adopt(IbClassification *classes, IbClassifiedLayer *layer);
