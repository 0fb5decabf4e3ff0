/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"

/* A group is usually one picture: a key made of parts, or a still. A folder is a group that only
 * keeps keys together, such as "walk" with "walk 1" to "walk 8" in it. Everything else in the core
 * sees a folder's layers as top-level ones, and does not see the folder.
 *
 * A group is a folder if it is tagged "(folder)". It is also one if nearly all its layers are in
 * series or one is a folder, provided that nothing shows the group to be a key, and that the image
 * has no other animation. This goes by names and visibility alone, since a document must find the
 * same layers when no pixels have been read. */

/* Replaces each folder by its layers, which are hidden if it is. The snapshot must not be shared
 * yet. `is_plain` says whether a group leaves the look of its layers as it is; no other is opened.
 */
void ib_open_folders(IbSnapshot *snapshot, gboolean (*is_plain)(const IbLayer *group));

/* Whether it is a group whose layers look like frames: they are in series, and at most one shows.
 */
gboolean ib_group_may_hold_frames(const IbLayer *layer);
