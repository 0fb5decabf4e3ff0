/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Finds owners for the paths that no name ties to a layer. It tries, in order, the layers of the
 * SVG files that they came from (svg-files.h), layers that were duplicated with their paths, the
 * ink that the paths trace, and sharing the paths among the empty layers. If all of those fail, the
 * paths may make the keys by themselves (path-keys.h). */
void ib_owners_guess(IbClassification *classes, IbWarnings *warnings);

/* For adding a second key to an image that has only one, where ib_owners_guess() has too little
 * evidence. If no layer owns a path, this gives `layer` the paths that trace its ink, or the only
 * path if the layer is empty. Returns a new array of them (IbClassifiedPath, borrowed). */
GPtrArray *ib_owners_adopt(IbClassification *classes, IbClassifiedLayer *layer);
