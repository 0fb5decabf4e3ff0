/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/geom/curve.h"

/* Appends an IbCurve to `curves` for each stroke of the path. */
void ib_path_read(GimpPath *path, GPtrArray *curves);

void ib_path_add_curve(GimpPath *path, const IbCurve *curve);
