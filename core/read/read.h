/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/read/classify/classification.h"

/* Reads an image as a scene. classify/classify.h first says what each layer and path is for. Then
 * keys.h makes tracks of them, document.h adds what the image's document says, and times.h gives
 * the keys their times. write.h goes the other way. No pixel is matched or drawn here. */

/* The scene has the warnings from reading, after those that `warnings` holds, and may have no key
 * at all. Fails only if the document is damaged or newer. */
IbScene *ib_read_scene(const IbClassification *classes, const IbSettings *settings,
                       const IbWarnings *warnings, GError **error);

/* The same from the image alone, with the settings that it stores. */
IbScene *ib_read_stored_scene(IbSnapshot *image, GError **error);

/* Fails, with the scene's warnings as hints, unless it has at least two keys and at most the limit.
 * Adds a warning for each key that is empty by mistake. */
gboolean ib_scene_check_keys(const IbScene *scene, IbWarnings *warnings, GError **error);
