/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* For each of `paths` (IbClassifiedPath), the one of `layers` (IbClassifiedLayer, painted) whose
 * ink it traces, or NULL. Free with g_free(). */
IbClassifiedLayer **ib_find_traced_layers(const GPtrArray *paths, const GPtrArray *layers,
                                          IbRect canvas);
