/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* If two or more paths are called just "bones", or are copies of that, they are poses, bottom
 * first. If a family has one layer for each pose, each layer gets its pose. Otherwise the poses
 * make the keys, and the visible layers that have no role yet are the pieces of one cut-out
 * figure. */
void ib_classify_poses(IbClassification *classes, IbWarnings *warnings);
