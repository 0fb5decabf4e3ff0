/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/registration.h"

/* The move that the drawing makes as a whole. There is none if much of it stays put, and no turn or
 * scale unless most of it shares that. */
IbSimilarity estimate_global_motion(const IbRegistration *registration);
