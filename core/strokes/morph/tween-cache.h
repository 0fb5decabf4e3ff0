/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/tween.h"

/* As ib_tween_new(), but copied from `art->cache`, if there is one and it has a tween of equal
 * strokes and settings. The caller owns the result. */
IbTween *ib_tween_new_cached(const IbTrackArt *art, GPtrArray *const strokes[2]);
