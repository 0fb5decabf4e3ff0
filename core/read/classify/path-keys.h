/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Makes keys of these paths (IbClassifiedPath, two or more) alone, as after importing SVG files. */
void ib_classify_path_keys(IbClassification *classes, const GPtrArray *paths, IbWarnings *warnings);
