/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* A layer that a path traces is a key. But a picture's paths are often only left over from drawing
 * it, and then say nothing about what should move. `layers` are those of one track
 * (IbClassifiedLayer), bottom first. */

/* Whether nothing makes any of them a key but a path that was guessed to be its own. */
gboolean ib_keys_are_only_traced(const IbClassification *classes, const GPtrArray *layers);

/* Whether one of them has a path that was made from a selection, and is wholly unlike a neighbour
 * that it is not numbered with. */
gboolean ib_keys_have_leftover_path(const IbClassification *classes, const GPtrArray *layers);

/* Whether the path has the name that Select > To Path gives. */
gboolean ib_path_is_selection(const IbClassifiedPath *path);
