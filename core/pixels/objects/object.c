/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/object.h"

#include <string.h>

IbObject *ib_object_new(IbPixels *source, IbSurface surface) {
  IbObject *object = g_new(IbObject, 1);
  *object = (IbObject){.source = source, .surface = surface, .islands = g_ptr_array_new()};
  return object;
}

void ib_object_free(IbObject *object) {
  if (!object)
    return;
  g_ptr_array_unref(object->islands);
  ib_texture_free(object->texture);
  g_free(object);
}

void ib_object_add(IbObject *object, IbIsland *island) {
  g_return_if_fail(!object->texture);
  g_ptr_array_add(object->islands, island);
  object->rect = ib_rect_union(object->rect, island->rect);
  ib_moments_merge(&object->moments, &island->moments);
}

void ib_object_add_all(IbObject *object, const IbObject *other) {
  for (guint i = 0; i < other->islands->len; i++)
    ib_object_add(object, other->islands->pdata[i]);
}

static gboolean has_every_pixel(const IbObject *object) {
  gsize count = 0;
  for (guint i = 0; i < object->islands->len; i++) {
    const GArray *runs = ((IbIsland *)object->islands->pdata[i])->runs;
    for (guint k = 0; k < runs->len; k++)
      count += g_array_index(runs, IbPixelRun, k).n;
  }
  return count == ib_rect_area(object->source->rect);
}

IbPixels *ib_object_cut_out(const IbObject *object) {
  IbPixels *pixels = ib_pixels_new(object->rect, object->source->format);
  for (guint i = 0; i < object->islands->len; i++) {
    const GArray *runs = ((IbIsland *)object->islands->pdata[i])->runs;
    for (const IbPixelRun *s = (IbPixelRun *)runs->data; s < (IbPixelRun *)runs->data + runs->len;
         s++)
      memcpy(ib_pixels_at(pixels, s->x, s->y), ib_pixels_at(object->source, s->x, s->y),
             s->n * pixels->pixel_size);
  }
  return pixels;
}

IbTexture *ib_object_texture(IbObject *object) {
  if (!object->texture) {
    g_autoptr(IbPixels) pixels =
        has_every_pixel(object) ? ib_pixels_ref(object->source) : ib_object_cut_out(object);
    object->texture = ib_texture_new(pixels, ib_object_cuts(object));
    object->texture->ground = object->surface.ground;
  }
  return object->texture;
}

/* An island that ends at the edge is whole if the picture goes on past that edge. */
IbCuts ib_object_cuts(const IbObject *object) {
  return ib_cuts_by(object->surface.canvas, object->rect) &
         ib_cuts_by(object->surface.canvas, object->source->rect);
}

float ib_object_reach(const IbObject *object) {
  IbPoint centre = ib_moments_centre(&object->moments);
  float most = 0;
  for (guint i = 0; i < object->islands->len; i++) {
    const GArray *runs = ((IbIsland *)object->islands->pdata[i])->runs;
    for (const IbPixelRun *s = (IbPixelRun *)runs->data; s < (IbPixelRun *)runs->data + runs->len;
         s++)
      for (int end = 0; end < 2; end++)
        most = MAX(most, ib_distance2(centre, ib_point(s->x + end * s->n, s->y + 0.5f)));
  }
  return sqrtf(most);
}
