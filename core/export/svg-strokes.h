/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/svg-attribute.h"
#include "core/export/svg-colors.h"
#include "core/export/svg-text.h"
#include "core/model/drawing.h"

/* Collects the strokes of successive frames into animated <path> elements. The first element shows
 * whatever is at the back of each frame, and so on, so strokes can appear, vanish and be
 * reordered. */
typedef struct IbSvgStrokes IbSvgStrokes;

/* It borrows both. The caller advances the clock. */
IbSvgStrokes *ib_svg_strokes_new(const IbSvgColors *colors, const IbSvgClock *clock);
void ib_svg_strokes_free(IbSvgStrokes *strokes);

/* Adds the frame that starts now. Returns about how many bytes are waiting to be written. */
gsize ib_svg_strokes_add(IbSvgStrokes *strokes, const IbDrawing *drawing);

/* Writes what is waiting, as a group that shows only from its first frame until now. */
void ib_svg_strokes_write(IbSvgStrokes *strokes, GString *svg);

/* Writes the filters that soft and masked strokes refer to. */
void ib_svg_strokes_write_filters(const IbSvgStrokes *strokes, GString *svg);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSvgStrokes, ib_svg_strokes_free)
