/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/draw-list.h"
#include "core/render/canvas.h"

/* Keeps the pixels of drawings that repeat, so that a track that loops or is only shifted is posed,
 * warped or stroked once. A drawing is kept for each quarter of a pixel that it is shifted by, as
 * glyphs are, so it is never resampled. A frame is the same whether its drawing was found or made,
 * and any number of threads may share the cache. */

IbRasterCache *ib_raster_cache_new(void);
void ib_raster_cache_free(IbRasterCache *cache);

/* Composites a drawing that has a `repeat`, where it is placed. Returns FALSE, having drawn
 * nothing, if it is better drawn directly: it is too large, depends on what lies behind, has
 * filters or a mask, or is just pictures already. */
gboolean ib_raster_cache_draw(IbRasterCache *cache, const IbDrawing *drawing, IbCanvas *canvas);

/* How many drawings it has rendered. */
guint ib_raster_cache_count_made(IbRasterCache *cache);
