/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <cairo.h>

/* An onion skin, as an alpha mask: where a key has art and the present frame, which may be NULL,
 * has none. Both are of one size, with no still layers. In a picture that is opaque all over, as a
 * scan is, the art is what is dark. */
cairo_surface_t *ib_onion_skin(cairo_surface_t *key, cairo_surface_t *present);
