/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* The rules for cameras that name no key of their own: paths called just "camera" ("camera copy",
 * "camera 2", "camera end"), and copies of "photo: camera" where there is but one photo. They are
 * tried in this order, and `cameras` is a list of IbClassifiedPath, bottom first. */

/* Keeps them from the other rules, and returns that list. */
GPtrArray *ib_cameras_collect(IbClassification *classes);

/* Where nothing else moves, each camera is a key, and the layers are still. */
void ib_cameras_make_keys(IbClassification *classes, const GPtrArray *cameras,
                          IbWarnings *warnings);

/* Otherwise they are spread over the keys, from the first to the last. */
void ib_cameras_distribute(IbClassification *classes, const GPtrArray *cameras);
