/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/frame-cache.h"

struct IbFrameCache {
  guint length, capacity, held;
  guint playhead;
  cairo_surface_t *frames[];
};

IbFrameCache *ib_frame_cache_new(guint length, guint capacity) {
  IbFrameCache *frame_cache = g_malloc0(sizeof(IbFrameCache) + length * sizeof(cairo_surface_t *));
  frame_cache->length = length;
  frame_cache->capacity = MIN(capacity, length);
  return frame_cache;
}

void ib_frame_cache_free(IbFrameCache *frame_cache) {
  for (guint i = 0; i < frame_cache->length; i++)
    cairo_surface_destroy(frame_cache->frames[i]);
  g_free(frame_cache);
}

static guint ahead(const IbFrameCache *frame_cache, guint steps) {
  return (frame_cache->playhead + steps) % frame_cache->length;
}

cairo_surface_t *ib_frame_cache_seek(IbFrameCache *frame_cache, guint index) {
  frame_cache->playhead = MIN(index, frame_cache->length - 1);
  return cairo_surface_reference(frame_cache->frames[frame_cache->playhead]);
}

gboolean ib_frame_cache_wants(const IbFrameCache *frame_cache, guint *index) {
  for (guint steps = 0; steps < frame_cache->capacity; steps++) {
    *index = ahead(frame_cache, steps);
    if (!frame_cache->frames[*index])
      return TRUE;
  }
  return FALSE;
}

void ib_frame_cache_put(IbFrameCache *frame_cache, guint index, cairo_surface_t *frame) {
  frame_cache->frames[index] = frame;
  frame_cache->held++;
  for (guint steps = frame_cache->length - 1; frame_cache->held > frame_cache->capacity; steps--) {
    cairo_surface_t **latest = &frame_cache->frames[ahead(frame_cache, steps)];
    frame_cache->held -= *latest != NULL;
    g_clear_pointer(latest, cairo_surface_destroy);
  }
}
