/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>

/* Returns an onion skin as a new alpha mask, which is set where `key` has art and `present` has
 * none, and along the lines within that art which `present` lacks. `present` may be NULL. Both are
 * ARGB32 of one size, with no still layers. In a picture that is opaque all over, such as a scan,
 * the dark pixels count as the art. */
cairo_surface_t *ib_onion_skin(cairo_surface_t *key, cairo_surface_t *present);
