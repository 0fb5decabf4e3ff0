/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/tween.h"

/* As ib_tween_new(), but from the scene's memo if the same strokes were tweened before. */
IbTween *ib_tween_new_cached(const IbTrackArt *art, GPtrArray *const strokes[2]);
