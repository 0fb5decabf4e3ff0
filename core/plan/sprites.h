/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/object-hierarchy.h"

/* The sprite that shows a mover at `t`, when the map from its first key is `transform`. It borrows from
 * the link. Its guides are left to the caller. */
IbSprite ib_node_sprite(const IbObjectNode *node, IbAffine transform, float t, gboolean pixel_art);
