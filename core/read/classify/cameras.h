/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* The rules for camera paths whose names do not tie each to a key. These are paths called "camera",
 * "camera copy", "camera end" and so on, or several cameras that all name one layer, such as copies
 * of "photo: camera". The functions are called in this order. */

/* Marks those paths as cameras, so that other rules skip them. Returns a new array of them
 * (IbClassifiedPath, borrowed), bottom first, which the next two functions take as `cameras`. */
GPtrArray *ib_cameras_collect(IbClassification *classes);

/* If nothing else in the image moves and there are two or more cameras, makes each a key. */
void ib_cameras_make_keys(IbClassification *classes, const GPtrArray *cameras,
                          IbWarnings *warnings);

/* Spreads the cameras evenly over the keys, from the first to the last. A single camera, or more
 * cameras than keys, are also listed in the classification's `cameras`. */
void ib_cameras_distribute(IbClassification *classes, const GPtrArray *cameras);

/* Whether a folded name, which may be NULL, is that of a camera path or part. */
gboolean ib_is_called_camera(const char *folded);
