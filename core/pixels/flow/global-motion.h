/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/registration.h"

/* The motion of a registered drawing as a whole. It is the identity if much of the art is still,
 * and has no rotation or scale unless most of the art shares that. */
IbSimilarity ib_estimate_global_motion(const IbRegistration *registration);
