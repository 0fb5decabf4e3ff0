/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/read/classify/classification.h"

/* Recognises an imported animation. GIMP opens a GIF or WebP as consecutive layers, one for each
 * frame, with names such as "Frame 2 (100ms)", and an APNG likewise, with the delays in
 * parasites. */

/* A delay in milliseconds that browsers take to mean none. */
#define IB_SLOWED_DELAY 10

/* Sets `is_frame` on those layers, if there are two or more. An APNG's frames also get their
 * delays as time tags. */
void ib_imported_find(IbClassification *classes);

/* A new array of the frames (IbClassifiedLayer, borrowed) that are not keys, and whose time goes to
 * this one. It leaves out layers with no time in their names, which were put among the frames
 * later. It is empty if the layer is not a frame. */
GPtrArray *ib_imported_skipped(const IbClassification *classes, const IbClassifiedLayer *frame);

/* The milliseconds for which a player shows that one frame. */
double ib_imported_delay(const IbClassifiedLayer *frame, double frame_rate);

/* The milliseconds from this frame to the next that is a key, as a player would time them. Negative
 * if the frame's name gives no time. */
double ib_imported_time(const IbClassification *classes, const IbClassifiedLayer *frame,
                        double frame_rate);
