/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/scene.h"
#include "core/read/classify/classification.h"

/* Chooses the time tags that encode a scene. A key's duration depends on more than its own name: on
 * the names in other tracks, and on any skipped frames after it (times.h). So the writer does not
 * predict it. It reads back what it wrote, and tags only the keys that came out wrong. */

/* `written` is the classification of a snapshot that was written with `names`, a table from an
 * item's id to its new name. Adds to that table for the keys whose durations would be misread, and
 * returns whether it changed. If so, the scene must be written and checked again. */
gboolean ib_retag_times(const IbScene *scene, const IbClassification *written, GHashTable *names);
