/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/cast.h"

/* Warns of each layer in the frames that GIMP composites in a way that the frames do not. */
void ib_warn_of_modes(const IbCast *cast, IbWarnings *warnings);
