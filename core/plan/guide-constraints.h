/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/drawing.h"
#include "core/model/track-art.h"
#include "core/pixels/objects/link.h"

/* The strokes of one gap as guides for its pixels. */
typedef struct IbGuideConstraints IbGuideConstraints;

/* `ends` are the gap's strokes, drawn at 0 and at 1. Those that are in both keys count. */
IbGuideConstraints *ib_guide_constraints_new(const IbKeyArt *const keys[2],
                                             const IbDrawing *const ends[2]);
void ib_guide_constraints_free(IbGuideConstraints *constraints);

/* An array of IbGuideLine. */
const GPtrArray *ib_guide_constraints_lines(const IbGuideConstraints *constraints);

/* Gives the sprite, whose flow has those lines, its guides: where they are among the marks of a
 * drawing of the same moment. */
void ib_guide_constraints_follow(const IbGuideConstraints *constraints, const GPtrArray *lines,
                                 const IbDrawing *drawing, IbSprite *sprite);
