/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* A morph's polyline at one moment, in canvas pixels. Points may be inserted and removed, so each
 * has its own `along` (see IbMorph). */
typedef struct {
  GArray *points; /* IbPoint */
  GArray *along;  /* double, rising */
} IbMorphSample;

IbMorphSample *ib_morph_sample_new(const IbMorph *morph, float t);
void ib_morph_sample_free(IbMorphSample *sample);

IbPoint ib_morph_sample_point(const IbMorphSample *sample, double along);

/* Keeps only the part between these two values of `along`. */
void ib_morph_sample_trim(IbMorphSample *sample, double from, double to);
