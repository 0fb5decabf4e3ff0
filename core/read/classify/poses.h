/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Paths called just "bones", and their copies, are poses, bottom first: of a family of as many
 * layers, or else of one figure made of all the visible layers that have no other role. */
void ib_classify_poses(IbClassification *classes, IbWarnings *warnings);
