/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/art/thumbnail.h"

/* Affine registration of two keys' thumbnails, by their moments and then a pattern search. It finds
 * how one drawing was moved, scaled, turned, flipped or squashed to make another. */

typedef struct {
  IbAffine map; /* from the first drawing to the second */
  float shape;  /* the intersection of their silhouettes over the union, from 0 to 1 */
  float paint;  /* the same, counting only the paint that has kept its colour */
  gboolean is_squashed;
} IbKeyRegistration;

IbKeyRegistration ib_key_registration_under(const IbKeyThumbnail *from, const IbKeyThumbnail *to,
                                            IbAffine map);

/* The maps (IbKeyRegistration) under which the silhouettes are alike. A symmetrical drawing has
 * several.
 */
GArray *ib_find_key_registrations(const IbKeyThumbnail *from, const IbKeyThumbnail *to);
