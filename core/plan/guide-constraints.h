/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/objects/link.h"
#include "core/model/drawing.h"
#include "core/model/track-art.h"

/* The strokes of one gap as guides for its pixels. */
typedef struct IbSteering IbSteering;

/* `ends` are the gap's strokes, drawn at 0 and at 1. Those that are in both keys count. */
IbSteering *ib_steering_new(const IbKey *const keys[2], const IbDrawing *const ends[2]);
void ib_steering_free(IbSteering *steering);

/* An array of IbGuideLine. */
const GPtrArray *ib_steering_lines(const IbSteering *steering);

/* Gives the sprite, whose flow has those lines, its guides: where they are among the marks of a
 * drawing of the same moment. */
void ib_steering_follow(const IbSteering *steering, const GPtrArray *lines,
                        const IbDrawing *drawing, IbSprite *sprite);
