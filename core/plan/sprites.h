/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/plan/object-hierarchy.h"

/* The sprite that shows a node at `t`, given its `transform` from the first key. It borrows from
 * the node's link. The caller sets its guides. */
IbSprite ib_node_sprite(const IbObjectNode *node, IbAffine transform, float t, gboolean pixel_art);
