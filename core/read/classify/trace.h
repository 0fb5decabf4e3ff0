/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"

/* The share of the path, 0 to 1, that runs along the middle of a line or the edge of an area in the
 * pixels. What lies off the canvas does not count. It needs no knowledge of the other paths. */
float ib_trace_share(const IbPath *path, const IbPixels *pixels, IbRect canvas);
