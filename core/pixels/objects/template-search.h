/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/texture.h"

/* Guesses the map between two copies of which one or both are cut off, so that their moments are no
 * use. This is template matching: a thumbnail of the cut picture is tried at every position, angle
 * and size in the other. Appends IbAffine to `guesses`, best first. */
void ib_template_search(const IbTexture *const textures[2], GArray *guesses);
