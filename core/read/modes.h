/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Warns of each layer in the frames that GIMP composites in a way that the frames do not. */
void ib_warn_of_modes(const IbClassification *classes, const IbSettings *settings,
                      IbWarnings *warnings);
