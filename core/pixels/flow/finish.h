/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"
#include "core/pixels/flow/proxy.h"

/* Aligns the flow's two lattices by optical flow, decides what shows where they still differ, and
 * lists its conflicts. `reach` is the longest correction to look for. A vertex on unchanged paint
 * is held still if it moves less than `drift`. Both are in the keys' pixels.
 * Returns the keys' ib_halfway_agreement(). */
float ib_flow_finish(IbFlow *flow, IbProxy *const proxies[2], float reach, float drift);
