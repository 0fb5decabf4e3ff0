/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/track-art.h"
#include "core/pixels/objects/link.h"

/* Turns the strokes of one gap into constraints on the warp of its pixels. Each stroke is sampled
 * into guides, which are pairs of corresponding points in the two keys, in canvas pixels. */
typedef struct IbGuideConstraints IbGuideConstraints;

/* `ends` are the gap's strokes, drawn at 0 and at 1. Only strokes that are in both keys are
 * used. */
IbGuideConstraints *ib_guide_constraints_new(const IbKeyArt *const keys[2],
                                             const IbDrawing *const ends[2]);
void ib_guide_constraints_free(IbGuideConstraints *constraints);

/* A borrowed array of IbGuideLine, one for each stroke. */
const GPtrArray *ib_guide_constraints_lines(const IbGuideConstraints *constraints);

/* Sets the sprite's guides to their present positions along the strokes of `drawing`, which is of
 * the same moment. `lines` are those of the sprite's flow. If a stroke is missing, it sets none. */
void ib_guide_constraints_follow(const IbGuideConstraints *constraints, const GPtrArray *lines,
                                 const IbDrawing *drawing, IbSprite *sprite);
