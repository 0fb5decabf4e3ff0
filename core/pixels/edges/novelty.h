/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/edges/edge-map.h"
#include "core/pixels/edges/edge-sample.h"

/* An in-between should be made of what its keys are made of. Tears, holes, scraps and double
 * exposures all bring edges that neither key has anywhere, at any angle, and this finds those. It
 * is the coherence term of bidirectional similarity (Simakov and others 2008). */
typedef struct IbNovelty IbNovelty;

/* Each key is a raster of perceptual colours, as a proxy has. */
IbNovelty *ib_novelty_new(const IbRaster *const keys[2]);
void ib_novelty_free(IbNovelty *novelty);

/* A new array of IbEdgeSample, for a frame at about the keys' scale. Their lengths are in pixels,
 * times how novel they are. */
GArray *ib_novelty_find(const IbNovelty *novelty, const IbRaster *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbNovelty, ib_novelty_free)
