/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/track-art.h"

/* The way from one drawing's strokes to another's while bones carry both. They are paired in one
 * pose, where only what was really redrawn differs. */
typedef struct IbRedrawing IbRedrawing;

/* `lines` has an IbLine for each stroke of each key, all in that one pose. */
IbRedrawing *ib_redrawing_new(const IbTrackArt *art, const IbKeyArt *const keys[2],
                              GPtrArray *const lines[2]);
void ib_redrawing_free(IbRedrawing *redrawing);

/* Adds the marks at `t`, given the same lines in the present pose. */
void ib_redrawing_draw(const IbRedrawing *redrawing, GPtrArray *const lines[2], float t,
                       IbDrawing *drawing);
