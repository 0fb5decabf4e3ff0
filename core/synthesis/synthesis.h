/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/synthesis/exemplar.h"

/* Redraws a rough picture from an exemplar's patches, so that its lines step as the artist's do.
 * Each patch of it finds a like one in the exemplar, which may be turned or mirrored, and these
 * vote on every pixel that they cover (after Wexler, Shechtman and Irani 2007). What is already an
 * exact copy stays so.
 *
 * `sources` has the exemplar's pixel for each pixel of `guide`, and is changed. The guide shows the
 * picture with a filter, and so says where edges lie between pixels. */
void ib_synthesize(const IbExemplar *exemplar, const IbRaster *guide, guint *sources);
