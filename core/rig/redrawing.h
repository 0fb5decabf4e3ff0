/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/track-art.h"

/* A morph between the strokes of two keys that are both bound to a skeleton. The strokes are
 * matched with both keys in the same pose, where they differ only in what was redrawn. */
typedef struct IbRedrawing IbRedrawing;

/* `lines` has an IbLine for each stroke of each key, all in that common pose. They are copied. */
IbRedrawing *ib_redrawing_new(const IbTrackArt *art, const IbKeyArt *const keys[2],
                              GPtrArray *const lines[2]);
void ib_redrawing_free(IbRedrawing *redrawing);

/* Appends the strokes at `t` to the drawing, given the same lines in the present pose. */
void ib_redrawing_draw(const IbRedrawing *redrawing, GPtrArray *const lines[2], float t,
                       IbDrawing *drawing);
