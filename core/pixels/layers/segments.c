/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/segments.h"

#include "core/geom/sets.h"

/* Neighbouring pixels whose colours are nearer than this are in one segment. */
#define SAME_COLOR 0.05f

/* Fewer pixels than this are only the mixed ones along an edge. */
#define MIN_AREA 8

/* What lies behind paint with less alpha than this would show through it. */
#define OPAQUE 0.95f

#define MARGIN 2

/* About how many points stand for a segment. */
#define SAMPLES 400

static gboolean are_joined(const IbColor *a, const IbColor *b) {
  return MIN(a->a, b->a) > OPAQUE && ib_color_miss2(*a, *b) < SAME_COLOR * SAME_COLOR;
}

/* A union-find of the pixels. */
static guint *join_pixels(const IbRaster *colors) {
  guint width = colors->rect.width, area = ib_rect_area(colors->rect), *sets = ib_sets_new(area);
  for (guint i = width; i < area; i++) {
    if (are_joined(colors->colors + i, colors->colors + i - 1))
      ib_sets_join(sets, i, i - 1);
    if (are_joined(colors->colors + i, colors->colors + i - width))
      ib_sets_join(sets, i, i - width);
  }
  return sets;
}

static void label_pixels(IbSegmentation *segmentation) {
  IbRect rect = segmentation->colors->rect;
  guint area = ib_rect_area(rect);
  g_autofree guint *sets = join_pixels(segmentation->colors);
  g_autofree guint *sizes = g_new0(guint, area);
  for (guint i = 0; i < area; i++)
    sizes[ib_sets_find(sets, i)]++;

  for (guint i = 0; i < area; i++) {
    guint first = ib_sets_find(sets, i);
    int label = segmentation->labels[i] = sizes[first] < MIN_AREA ? -1
                                          : first == i            ? (int)segmentation->segments->len
                                                                  : segmentation->labels[first];
    if (label < 0)
      continue;
    if (first == i)
      g_array_append_vals(segmentation->segments, &(IbSegment){.area = sizes[first]}, 1);
    IbSegment *segment = &g_array_index(segmentation->segments, IbSegment, label);
    int x = rect.x + (int)(i % rect.width), y = rect.y + (int)(i / rect.width);
    ib_moments_add_row(&segment->moments, x, y, 1, segmentation->colors->colors + i);
    segment->rect = ib_rect_union(segment->rect, (IbRect){x, y, 1, 1});
  }
}

IbSegmentation *ib_segmentation_new(const IbPixels *pixels) {
  IbRaster *colors = ib_raster_of(pixels, ib_rect_grow(pixels->rect, MARGIN));
  IbSegmentation *segmentation = g_new(IbSegmentation, 1);
  *segmentation = (IbSegmentation){colors, g_new0(int, ib_rect_area(colors->rect)),
                                   .segments = g_array_new(FALSE, FALSE, sizeof(IbSegment))};
  for (gsize i = 0; i < ib_rect_area(colors->rect); i++) {
    colors->colors[i] = ib_color_as_seen(colors->colors[i]);
    segmentation->mass += colors->colors[i].a;
  }
  label_pixels(segmentation);
  return segmentation;
}

void ib_segmentation_free(IbSegmentation *segmentation) {
  ib_raster_free(segmentation->colors);
  g_free(segmentation->labels);
  g_array_unref(segmentation->segments);
  g_free(segmentation);
}

GArray *ib_segment_sample(const IbSegmentation *key, int label) {
  const IbSegment *segment = ib_segment(key, label);
  IbRect rect = segment->rect;
  int stride = MAX((int)sqrtf((float)segment->area / SAMPLES), 1);
  GArray *points = g_array_new(FALSE, FALSE, sizeof(IbPoint));
  for (int y = rect.y; y < rect.y + rect.height; y += stride)
    for (int x = rect.x; x < rect.x + rect.width; x += stride) {
      IbPoint point = ib_point(x + 0.5f, y + 0.5f);
      if (ib_segment_at(key, point) == label)
        g_array_append_val(points, point);
    }
  return points;
}
