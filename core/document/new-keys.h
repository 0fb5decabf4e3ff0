/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"

/* Adds the keys that were made in GIMP since the document was set to the lists of their tracks.
 * Such a key is a duplicate of a listed layer or path, or a layer of the same family as a track's
 * keys, as "walk 4" is beside "walk 1" to "walk 3". It follows the track's nearest key below it in
 * the stack. An item stays out if it is tagged "(still)" or "(ignore)", or has a start of its own.
 *
 * `listed` maps each IbItem that a track lists to that track's JsonObject, which gives its keys by
 * name. */
void ib_document_add_new_keys(const IbSnapshot *snapshot, GHashTable *listed);
