/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"

/* Whether two snapshots of an image have the same items, pixels, curves and document. Their
 * settings may differ, as ib_scene_change_settings() can apply those to a scene. */
gboolean ib_snapshots_agree(const IbSnapshot *a, const IbSnapshot *b);

/* The same, but ignoring the layers' pixels, opacity and mode. */
gboolean ib_structures_agree(const IbSnapshot *a, const IbSnapshot *b);
