/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/tween/partners.h"

/* The turn, in radians, that all the pairs (IbPartners) make as one; or 0. A line alone cannot tell
 * a turn of 140 degrees from one of -40, but the face that it is in can. */
float ib_shared_turn(const GArray *partners);
