/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Divides the paths that were imported from SVG files among the layers that those files were opened
 * as. Many of a file's paths are hidden behind others, or are the same in the next file, so no path
 * can be judged alone. But each import adds one unbroken run to the stack, so only the ends of the
 * runs are sought. */

/* `paths` (IbClassifiedPath) have no owner, and `layers` (IbClassifiedLayer) are painted. Both are
 * bottom first. If one layer shows the first run and further runs have none, the runs make the keys
 * by themselves, and that layer styles them. Returns FALSE, having done nothing, if names do not
 * show that the paths are imported, or if no layer shows them. */
gboolean ib_svg_files_assign(IbClassification *classes, const GPtrArray *paths,
                             const GPtrArray *layers);
