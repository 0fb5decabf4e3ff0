/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/object.h"

/* Guesses at the map between two whole copies. Stretched to be round, they can differ only by a
 * turn and a flip, and every one of those is tried. Appends IbAffine to `guesses`, best first; none
 * if nothing comes near. With `may_tint`, only the silhouettes count. */
void ib_rotation_search(IbObject *const objects[2], gboolean may_tint, GArray *guesses);
