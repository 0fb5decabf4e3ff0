/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/appearance.h"

#include "core/image/paper.h"

/* Paper is pale if its green, in linear light, is above this. */
#define PALE 0.3f

/* Shares of the canvas's width or height: the least that a rectangle of scenery spans, and the
 * margin that a watermark stays within. */
#define SCENERY_EXTENT 0.75
#define WATERMARK_MARGIN 0.25

/* Pixels by which two copies of one text layer differ in size when they are not transformed. */
#define SAME_SIZE 1

/* Two layers are compared on a grid of this many points a side, and agree at one where their colour
 * distance is under SAME_COLOR. */
#define SAMPLES 24
#define SAME_COLOR 0.15f

/* The alpha from which paint is solid. */
#define SOLID 0.98f

IbRect ib_layer_art_bounds(const IbClassification *classes, IbClassifiedLayer *layer) {
  const IbImageDescriptor *descriptor = ib_classified_descriptor(classes, layer);
  return descriptor->is_on_paper ? descriptor->bounds : layer->layer->picture.pixels->rect;
}

static gboolean is_in_margin(int start, int length, int side) {
  return start + length <= WATERMARK_MARGIN * side || start >= (1 - WATERMARK_MARGIN) * side;
}

/* Whether the layer above or below it is the same picture in another place. */
static gboolean has_moved_copy(const IbClassification *classes, const IbClassifiedLayer *layer) {
  for (guint i = MAX(layer->index, 1) - 1; i < MIN(layer->index + 2, classes->layers->len); i++) {
    const IbClassifiedLayer *other = ib_classified_layer(classes, i);
    if (ib_classified_is_painted(other) &&
        ib_pixels_are_moved(layer->layer->picture.pixels, other->layer->picture.pixels))
      return TRUE;
  }
  return FALSE;
}

static IbLayerKind find_kind(const IbClassification *classes, IbClassifiedLayer *layer) {
  IbRect canvas = classes->snapshot->canvas, own = ib_layer_art_bounds(classes, layer);
  gboolean is_at_edge =
      is_in_margin(own.y - canvas.y, own.height, canvas.height) &&
      (layer->layer->is_text || is_in_margin(own.x - canvas.x, own.width, canvas.width));
  if (layer->layer->picture.opacity < 1 || (is_at_edge && !has_moved_copy(classes, layer)))
    return IB_LAYER_OVERLAY;
  gboolean is_large =
      own.width >= SCENERY_EXTENT * canvas.width || own.height >= SCENERY_EXTENT * canvas.height;
  return own.width >= canvas.width ||
                 (is_large && ib_pixels_cover(layer->layer->picture.pixels, own))
             ? IB_LAYER_SCENERY
             : IB_LAYER_SUBJECT;
}

IbLayerKind ib_layer_kind(const IbClassification *classes, IbClassifiedLayer *layer) {
  if (layer->kind < 0)
    layer->kind = find_kind(classes, layer);
  return layer->kind;
}

gboolean ib_layer_is_scan(const IbClassification *classes, const IbClassifiedLayer *layer) {
  const IbPixels *pixels = layer->layer->picture.pixels;
  IbRect area = ib_rect_intersect(pixels->rect, classes->snapshot->canvas);
  g_autoptr(IbPaper) paper = ib_rect_is_empty(area) ? NULL : ib_paper_find(pixels, area);
  return ib_paper_color(paper, area.x + area.width / 2, area.y + area.height / 2).g > PALE;
}

double ib_layer_share_within(const IbClassification *classes, IbClassifiedLayer *a,
                             IbClassifiedLayer *b) {
  IbRect own = ib_layer_art_bounds(classes, a);
  return (double)ib_rect_area(ib_rect_intersect(own, ib_layer_art_bounds(classes, b))) /
         MAX(ib_rect_area(own), 1);
}

gboolean ib_layers_share_place(const IbClassification *classes, IbClassifiedLayer *a,
                               IbClassifiedLayer *b) {
  return MAX(ib_layer_share_within(classes, a, b), ib_layer_share_within(classes, b, a)) >=
         IB_SAME_PLACE;
}

IbOverlap ib_layers_overlap(const IbClassification *classes, IbClassifiedLayer *a,
                            IbClassifiedLayer *b) {
  IbRect area = ib_rect_union(ib_layer_art_bounds(classes, a), ib_layer_art_bounds(classes, b));
  guint painted = 0, shared = 0, same = 0;
  for (int row = 0; row < SAMPLES; row++)
    for (int column = 0; column < SAMPLES; column++) {
      int x = area.x + (int)((column + 0.5) * area.width / SAMPLES),
          y = area.y + (int)((row + 0.5) * area.height / SAMPLES);
      IbColor first = ib_pixels_color(a->layer->picture.pixels, x, y),
              second = ib_pixels_color(b->layer->picture.pixels, x, y);
      if (MAX(first.a, second.a) <= SAME_COLOR)
        continue;
      painted++;
      shared += MIN(first.a, second.a) > SAME_COLOR;
      same += ib_color_distance(first, second) < SAME_COLOR;
    }
  return (IbOverlap){(double)shared / MAX(painted, 1), (double)same / MAX(painted, 1)};
}

gboolean ib_layers_are_slides(const IbClassification *classes, const IbClassifiedLayer *lower,
                              const IbClassifiedLayer *upper) {
  return ib_blend_covers(upper->layer->picture.blend) && upper->layer->picture.opacity == 1 &&
         ib_classified_covers(classes, lower) && ib_classified_covers(classes, upper) &&
         !ib_pixels_are_blank(lower->layer->picture.pixels) &&
         !ib_pixels_are_blank(upper->layer->picture.pixels);
}

static gboolean is_translucent(IbColor color) {
  return color.a > 0 && color.a < SOLID;
}

gboolean ib_layer_adds_solidly(const IbClassifiedLayer *upper, const IbClassifiedLayer *lower) {
  const IbPixels *first = upper->layer->picture.pixels, *second = lower->layer->picture.pixels;
  IbRect area = first->rect;
  for (int y = area.y; y < area.y + area.height; y++) {
    IbRect row = {area.x, y, area.width, 1};
    g_autofree IbColor *own = ib_pixels_colors(first, row), *other = ib_pixels_colors(second, row);
    for (int i = 0; i < row.width; i++)
      if (own[i].a >= SOLID && !is_translucent(other[i]) &&
          ib_color_distance(own[i], other[i]) >= SAME_COLOR)
        return TRUE;
  }
  return FALSE;
}

gboolean ib_layers_differ_in_mask(const IbClassifiedLayer *a, const IbClassifiedLayer *b) {
  return !ib_pixels_equal(a->layer->mask, b->layer->mask) &&
         ib_pixels_equal(ib_layer_unmasked(a->layer), ib_layer_unmasked(b->layer));
}

double ib_layer_distance(const IbClassification *classes, IbClassifiedLayer *a,
                         IbClassifiedLayer *b) {
  if (!ib_classified_is_painted(a) || !ib_classified_is_painted(b))
    return INFINITY;
  const IbImageDescriptor *first = ib_classified_descriptor(classes, a),
                          *second = ib_classified_descriptor(classes, b);
  /* All lettering has much the same descriptor, so a copy of text must also have its size. */
  gboolean is_other_text = a->layer->is_text && b->layer->is_text &&
                           (ABS(first->bounds.width - second->bounds.width) > SAME_SIZE ||
                            ABS(first->bounds.height - second->bounds.height) > SAME_SIZE);
  if (!is_other_text && ib_image_descriptor_is_copy(first, second))
    return 0;
  return a->layer->is_text == b->layer->is_text ? ib_image_descriptor_distance(first, second)
                                                : INFINITY;
}
