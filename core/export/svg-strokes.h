/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/export/svg-ink.h"
#include "core/export/svg-text.h"
#include "core/export/svg-attribute.h"
#include "core/model/drawing.h"

/* Gathers the marks of frame after frame into animated paths. The first path shows whatever is at
 * the back of each frame, and so on, so that strokes can come, go and change places. */
typedef struct IbSvgMarks IbSvgMarks;

/* It borrows both, and the caller moves the clock on. */
IbSvgMarks *ib_svg_marks_new(const IbSvgInk *ink, const IbSvgClock *clock);
void ib_svg_marks_free(IbSvgMarks *marks);

/* Adds the frame that starts now. Returns about how many bytes are waiting to be written. */
gsize ib_svg_marks_add(IbSvgMarks *marks, const IbDrawing *drawing);

/* Writes what is waiting, as a group that shows only from its first frame until now. */
void ib_svg_marks_write(IbSvgMarks *marks, GString *svg);

/* Writes the blurs that soft strokes refer to. */
void ib_svg_marks_write_filters(const IbSvgMarks *marks, GString *svg);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSvgMarks, ib_svg_marks_free)
