/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/binding.h"

/* A key's strokes, bound to the skeleton. Each part's strokes are rasterised and meshed, and their
 * points follow that mesh. It borrows the key. */
typedef struct IbBoundStrokes IbBoundStrokes;

IbBoundStrokes *ib_bound_strokes_new(const IbBinder *binder, const IbKeyArt *key);
void ib_bound_strokes_free(IbBoundStrokes *bound);

/* Returns a new array with an IbLine for each of the key's strokes, in the skin's pose. The lines
 * are subdivided so that they bend smoothly, and have the same number of points in every pose. */
GPtrArray *ib_bound_strokes_pose(const IbBoundStrokes *bound, const IbSkin *skin);

/* Appends the posed strokes to the drawing. */
void ib_bound_strokes_draw(const IbBoundStrokes *bound, const IbSkin *skin, IbDrawing *drawing);

void ib_bound_strokes_list_pieces(const IbBoundStrokes *bound, IbPieceFunc list, gpointer data);
void ib_bound_strokes_show_weights(const IbBoundStrokes *bound, IbWeightsFunc show, gpointer data);
