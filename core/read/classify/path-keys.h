/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Divides paths that belong to no layer into keys, as is needed after importing SVG files. Sets
 * each path's `path_key` and `part`, and the classification's `n_path_keys`. `paths` are two or
 * more IbClassifiedPath, bottom first.
 *
 * A key starts at the first of these that the paths have: a "(key)" tag, a repeated name, which
 * also names the part, a repeat of the same run of shapes, or else every path. */
void ib_classify_path_keys(IbClassification *classes, const GPtrArray *paths, IbWarnings *warnings);
