/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"

/* Whether two readings of an image have the same items, pixels, shapes and document. Their
 * settings may differ, as a scene can follow those with ib_scene_change_settings(). */
gboolean ib_snapshots_agree(const IbSnapshot *a, const IbSnapshot *b);

/* The same, whatever their layers show. */
gboolean ib_structures_agree(const IbSnapshot *a, const IbSnapshot *b);
