/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/image/pixels.h"

/* A three-way merge of two pictures that were once both `base`, pixel by pixel. Each map has no
 * shear, and leads from the base to where that picture is now. */

/* Returns a new reference to `copy` with the changes that were made to `original`, except in the
 * pixels that it has changed itself. Returns NULL if nothing is left, or a map is too extreme. */
IbPixels *ib_merge_changes(const IbPixels *base, IbPixels *copy, IbAffine to_copy,
                           IbPixels *original, IbAffine to_original);
