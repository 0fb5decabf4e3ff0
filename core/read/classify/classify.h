/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* A GIMP image is only a stack of layers and a list of paths, and artists seldom say which of them
 * are meant to move. This folder infers each top-level layer's role (a key, a still or ignored),
 * the layer that owns each path, and which keys form a track. The evidence is names, stack order
 * and what the layers show.
 *
 * The method is a decision list: rules run from the most reliable to the least, and the first that
 * applies to an item decides it and records why (classification.h). The stages are:
 *
 * 1. Apply what the user has stated: paths named after a layer (owners.h), tracks (stated.h), role
 * tags and the `keys` setting (roles.h), and the frames of an opened GIF or WebP (imported.h).
 * 2. Find the backdrop (roles.h), and the paths that are poses of a skeleton (poses.h).
 * 3. Find keys: layers with paths or a time, layers whose names form a series, and layers whose art
 *    resembles a key's (roles.h, nearest-layer.h).
 * 4. Find owners for the remaining paths (unnamed.h) from the ink that they trace (tracings.h) or
 *    from their shapes (path-shapes.h), and repeat stage 3. Paths may instead make the keys by
 *    themselves (path-keys.h, cameras.h).
 * 5. If there are still not two keys, use what layers there are. The rest are stills (roles.h).
 * 6. Group the keys into tracks (tracks.h, continuation.h).
 * 7. Warn where another reading was nearly as likely (ambiguity.h).
 *
 * correction.h lets the user overrule a guess. docs/reading.md lists the rules for users. */

/* Never fails. The result keeps a reference to the snapshot. */
IbClassification *ib_classify(IbSnapshot *snapshot, IbKeyChoice keys, IbWarnings *warnings);
