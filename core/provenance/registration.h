/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/provenance/fingerprint.h"

/* Recovers the transform that a whole image has been through, from a few of its in-betweens.
 *
 * Three guesses are tried, each in all eight flips and quarter turns. The old canvas may be the
 * layers' present bounds, as it is until an operation crops the layers. It may have been cropped
 * or extended, or that and scaled too. The last two are found by a coarse-to-fine search for the
 * least absolute difference between box means, which are read from summed-area tables (Crow 1984).
 * The guess that accounts for the most frames wins. */

#define IB_MAX_FRAME_SAMPLES 4

typedef struct {
  IbCellGrid *fingerprint;
  IbPixels *pixels; /* as they are now; may be NULL */
  IbRect bounds;    /* of the layer, now */
} IbFrameSample;

/* Returns the likeliest `transform` for a change whose other members are set, from 1 to
 * IB_MAX_FRAME_SAMPLES frames. If the canvas has kept its size, only shifts, flips and quarter
 * turns are tried, since any other transform is more likely one that the user applied to layers. */
IbAffine ib_register_frames(const IbFrameSample *samples, guint n, const IbImageChange *change);
