/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"
#include "core/pixels/flow/guide.h"

/* Finds how one picture goes to the other. Both are in canvas coordinates. The `n` guides are
 * samples, a few pixels apart, of paths that the art must follow. With no second picture, the first
 * is only bent by the guides, like a puppet. Any number of threads may call this, and the same
 * input always gives the same flow. */
IbFlow *ib_flow_new(const IbTexture *const textures[2], const IbGuide *guides, guint n);
