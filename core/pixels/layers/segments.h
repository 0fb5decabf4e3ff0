/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/moments.h"
#include "core/image/raster.h"

/* A connected area of one flat or gently shaded colour. */
typedef struct {
  IbMoments moments; /* in the colours of IbSegmentation */
  IbRect rect;
  guint area; /* pixels */
} IbSegment;

/* A picture divided into segments by region growing. Translucent pixels belong to none, and nor do
 * the mixed ones along an anti-aliased edge. */
typedef struct {
  IbRaster *colors; /* the picture with a transparent margin, as ib_color_as_seen() gives it */
  int *labels;      /* for each of those pixels, its segment or -1 */
  GArray *segments; /* IbSegment */
  double mass;      /* the area of all the paint, in pixels */
} IbSegmentation;

IbSegmentation *ib_segmentation_new(const IbPixels *pixels);
void ib_segmentation_free(IbSegmentation *segmentation);

static inline const IbSegment *ib_segment(const IbSegmentation *segmentation, int label) {
  return &g_array_index(segmentation->segments, IbSegment, label);
}

/* The segment at a point of the canvas, or -1. */
static inline int ib_segment_at(const IbSegmentation *segmentation, IbPoint point) {
  IbRect rect = segmentation->colors->rect;
  int x = (int)floorf(point.x), y = (int)floorf(point.y);
  return ib_rect_has(rect, x, y) ? segmentation->labels[ib_rect_index(rect, x, y)] : -1;
}

/* A new array of IbPoint: some hundreds at most, evenly spread over a segment. */
GArray *ib_segment_sample(const IbSegmentation *key, int label);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSegmentation, ib_segmentation_free)
