/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/rig/binding.h"

/* A key's strokes, bound to the skeleton through a mesh of their ink, one for each part. It borrows
 * the key. */
typedef struct IbBoundStrokes IbBoundStrokes;

IbBoundStrokes *ib_bound_strokes_new(const IbBinder *binder, const IbKeyArt *key);
void ib_bound_strokes_free(IbBoundStrokes *bound);

/* An IbLine for each of the key's strokes, with points close enough together to bend smoothly. In
 * every pose it has the same number. */
GPtrArray *ib_bound_strokes_pose(const IbBoundStrokes *bound, const IbSkin *skin);

/* Adds the posed strokes to the drawing as marks. */
void ib_bound_strokes_draw(const IbBoundStrokes *bound, const IbSkin *skin, IbDrawing *drawing);

void ib_bound_strokes_show_weights(const IbBoundStrokes *bound, IbWeightsFunc show, gpointer data);
