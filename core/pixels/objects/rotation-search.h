/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/object.h"

/* Guesses the map between two copies that are not cut off. Once normalised by their second moments,
 * they can differ only by a rotation and a flip, and all of those are tried on polar images.
 * Appends IbAffine to `guesses`, best first, or none if nothing comes near. With `may_tint`, only
 * the silhouettes are compared. */
void ib_rotation_search(IbObject *const objects[2], gboolean may_tint, GArray *guesses);
