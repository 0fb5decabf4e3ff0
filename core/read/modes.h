/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* The mode in which a layer that is on the frames is drawn. GIMP draws the lowest layer as Normal,
 * whatever its mode, and so do the frames, unless they have a background colour. */
IbBlend ib_blend_in_frames(const IbClassification *classes, const IbClassifiedLayer *layer,
                           const IbSettings *settings);

/* Warns of each layer in the frames that GIMP composites in a way that the frames do not. */
void ib_warn_of_modes(const IbClassification *classes, const IbSettings *settings,
                      IbWarnings *warnings);
