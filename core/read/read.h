/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/read/classify/classification.h"

/* Reads a snapshot of an image as a scene (core/model/scene.h). An image has no timeline, so the
 * animation is encoded in its stack order, its items' names and a JSON document. The stages are:
 *
 * 1. classify/classify.h decides what each layer and path is for.
 * 2. keys.h builds the tracks and their keys, and playback.h says how each plays and is placed.
 * 3. document.h adds what the document says of them.
 * 4. times.h gives the keys their times.
 *
 * write.h is the inverse. Nothing is matched or drawn here. */

/* Returns a new scene, which may have no keys. Its warnings start with a copy of `warnings`, which
 * may be NULL. Fails only if the document is damaged, or is from a newer version. */
IbScene *ib_read_scene(const IbClassification *classes, const IbSettings *settings,
                       const IbWarnings *warnings, GError **error);

/* The same from the image alone, with the settings that it stores. `classes`, unless NULL, gets the
 * new classification, even on failure. */
IbScene *ib_read_stored_scene(IbSnapshot *image, IbClassification **classes, GError **error);

/* Fails if no track has two keys, a transform, a start or an end, with the warnings as hints in the
 * message, or if a track has more keys than the limit. Warns of each key that seems to be empty by
 * mistake. */
gboolean ib_scene_check_keys(const IbScene *scene, IbWarnings *warnings, GError **error);
