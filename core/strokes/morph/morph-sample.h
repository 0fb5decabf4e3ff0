/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/strokes/morph/morph.h"

/* A morph's line at one moment. Each point knows how far along the morph it is. */
typedef struct {
  GArray *points; /* IbPoint */
  GArray *along;  /* double, rising */
} IbMorphSample;

IbMorphSample *ib_morph_sample_new(const IbMorph *morph, float t);
void ib_morph_sample_free(IbMorphSample *sample);

IbPoint ib_morph_sample_point(const IbMorphSample *sample, double along);

/* Makes sure that there is a point at `along`, and returns its index. */
guint ib_morph_sample_split(IbMorphSample *sample, double along);

/* Keeps only what lies between the two. */
void ib_morph_sample_trim(IbMorphSample *sample, double from, double to);
