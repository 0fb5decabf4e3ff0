/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/link.h"

/* Gives a link that has only one end the motion of a near neighbour among the links, if it has one.
 * It then fades as it goes, or leaves the canvas. */
void ib_link_follow_neighbor(IbLink *unmatched, const GPtrArray *links, IbRect canvas);
