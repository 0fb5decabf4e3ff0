/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/score.h"

/* Finds the best reading (score.h) by hill climbing from three starts: one picture, one series of
 * all the layers, and a track for each named series. A step moves one layer, or a whole track, into
 * a track that is near it in the stack, or leaves it still. A step from the best reading that loses
 * little is a rival, and gets a warning that names the tag which settles it. No step reaches a
 * sprite sheet whose cells are layers (sheets.h), so that is weighed last. */

/* Makes keys of the layers that move in the best reading, and lists the classification's `tracks`.
 * A stated key that fits no track gets one of its own. */
void ib_readings_apply_best(IbClassification *classes, IbWarnings *warnings);

/* For rules about paths, which come first and so must change no role: returns a new array of the
 * layers (IbClassifiedLayer, borrowed) that are keys already, or whose names or art are evidence
 * for that in themselves. `are_intended`, unless NULL, tells whether two of them rest on more than
 * resemblance. */
GPtrArray *ib_readings_likely_keys(const IbClassification *classes, gboolean *are_intended);
