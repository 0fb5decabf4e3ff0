/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/read/classify/classification.h"

/* For a cast of several tracks. Reads the looks of each as if it were alone, and makes its strokes
 * and cels parts of the scene's keys. Only a posed track gives those keys a picture. */
void ib_read_ensemble(IbTrackArt *art, const IbClassification *classes, IbWarnings *warnings);

/* The index in the cast of the first layer that is in front of a whole track. The still layers
 * from there up to the last key are cels in every key. */
guint ib_ensemble_floor(const IbClassification *classes);
