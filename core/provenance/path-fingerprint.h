/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/curve.h"
#include "core/provenance/fingerprint.h"

/* The fingerprint of a path that was kept with an in-between, which simply records all its points.
 * `curves` holds IbCurve. */
GBytes *ib_path_fingerprint(const GPtrArray *curves);

/* Whether the change alone explains the shape that the path has now. */
gboolean ib_path_fingerprint_matches(GBytes *fingerprint, const GPtrArray *curves,
                                     const IbImageChange *change);
