/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"

/* Lays the dashes on a stroke in motion, so that they are where each key has them at that key, and
 * slide as little as possible in between.
 *
 * A key's pattern runs from its stroke's start, but the drawn line may start anywhere on that
 * stroke, and run either way. So position in the pattern is treated as a texture coordinate: it is
 * found at both ends of the line in each key, and blended. With one pattern, dashes thus keep their
 * size, and a line that grows gains them at the end that moves. From a solid key, the gaps open
 * from nothing. Between two patterns, dashes stretch, split or join, and caps change halfway. */

/* Replaces the dashes that ib_style_mix() gave `drawn`, whose `from`, `to`, `line` and `style` must
 * be set. It does nothing if both strokes are solid.
 *
 * `ends[key]` is the `u` on that key's stroke of the line's first point and of its last. They may
 * decrease, and on a closed stroke they are not wrapped, so a whole lap has them 1 apart. For two
 * different strokes they must not depend on `t`. Those of a NULL stroke are not used. */
void ib_tween_dashes(IbDrawnStroke *drawn, const double ends[2][2], float t);

/* A key's stroke can have a seam only at its start. Returns a copy of `drawn` with a new line and
 * pressure, which start at the greater of its seams if it is closed, and the pattern from there. */
IbDrawnStroke ib_drawn_stroke_from_seam(const IbDrawnStroke *drawn);
