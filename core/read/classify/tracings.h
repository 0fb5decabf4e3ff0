/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* For each of `paths` (IbCastPath), the one of `layers` (IbCastLayer, painted) whose ink it traces,
 * or NULL. Free with g_free(). */
IbCastLayer **ib_find_tracings(const GPtrArray *paths, const GPtrArray *layers, IbRect canvas);
