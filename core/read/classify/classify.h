/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Works out what each top-level layer and each path of an image is for, from names, tags and what
 * the layers show. The rules run from the surest to the least sure, and each leaves alone what an
 * earlier one has settled:
 *
 * 1. Tags, and paths that are named after a layer (owners.h, roles.h, frames.h).
 * 2. The backdrop, poses, and layers that resemble a key (roles.h, poses.h, nearest-layer.h).
 * 3. Paths that no name ties to a layer (unnamed.h, cameras.h).
 * 4. Which keys play together as a track (tracks.h).
 *
 * ambiguity.h warns where another reading was nearly as likely. docs/reading.md lists the rules. */
IbClassification *ib_classify(IbSnapshot *snapshot, IbKeyChoice keys, IbWarnings *warnings);
