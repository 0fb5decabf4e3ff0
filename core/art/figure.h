/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/track-art.h"
#include "core/read/classify/classification.h"

/* If two keys have bones, makes the scene a posed one: settles whose art each key shows, and cuts
 * that art into pieces. It needs the keys' looks. */
void ib_read_figure(IbTrackArt *art, const IbClassification *classes, IbWarnings *warnings);
