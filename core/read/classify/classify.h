/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* A GIMP image is only a stack of layers and a list of paths, and artists seldom say which of them
 * are meant to move. This folder infers each top-level layer's role (a key, a still or ignored),
 * the layer that owns each path, and which keys form a track. The evidence is names, stack order
 * and what the layers show.
 *
 * What the user has stated is final. The rest is decided by scoring whole readings of the image,
 * and each item records why it has its role (classification.h). The stages are:
 *
 * 1. Apply what the user has stated: paths named after a layer (owners.h), tracks (stated.h), role
 *    tags and the `keys` setting (roles.h), and the frames of an opened animation (imported.h).
 * 2. Find the backdrop (roles.h), and the paths that are poses of a skeleton (poses.h).
 * 3. Find owners for the remaining paths (unnamed.h) from the ink that they trace (tracings.h) or
 *    from their shapes (path-shapes.h). Paths may instead make the keys by themselves (path-keys.h,
 *    cameras.h).
 * 4. Weigh the evidence that two layers are keys of one track (evidence.h), sum it over a reading
 *    (score.h), take the best reading, and warn where another comes close (readings.h).
 * 5. Join the tracks that play in turn, and order their keys (tracks.h, continuation.h).
 * 6. Warn of each track that was not made as keys are (certainty.h).
 *
 * correction.h lets the user overrule a guess. docs/reading.md describes all this for users. */

/* Never fails. The result keeps a reference to the snapshot. */
IbClassification *ib_classify(IbSnapshot *snapshot, IbKeyChoice keys, IbWarnings *warnings);
