/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/draft.h"

/* libwebp writes a still picture, which has no duration, when all the frames are equal. This
 * rewrites such a draft as an animation of `duration` milliseconds, and leaves any other alone. */
gboolean ib_webp_animate_still(IbDraft *draft, int width, int height, int duration,
                               gboolean repeats, GError **error);
