/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/frame-cache.h"

struct IbFrameCache {
  guint length, capacity, count;
  guint playhead;
  cairo_surface_t *frames[];
};

IbFrameCache *ib_frame_cache_new(guint length, guint capacity) {
  IbFrameCache *cache = g_malloc0(sizeof(IbFrameCache) + length * sizeof(cairo_surface_t *));
  cache->length = length;
  cache->capacity = MIN(capacity, length);
  return cache;
}

void ib_frame_cache_free(IbFrameCache *cache) {
  for (guint i = 0; i < cache->length; i++)
    cairo_surface_destroy(cache->frames[i]);
  g_free(cache);
}

static guint ahead(const IbFrameCache *cache, guint steps) {
  return (cache->playhead + steps) % cache->length;
}

cairo_surface_t *ib_frame_cache_seek(IbFrameCache *cache, guint index) {
  cache->playhead = MIN(index, cache->length - 1);
  return cairo_surface_reference(cache->frames[cache->playhead]);
}

gboolean ib_frame_cache_wants(const IbFrameCache *cache, guint *index) {
  for (guint steps = 0; steps < cache->capacity; steps++) {
    *index = ahead(cache, steps);
    if (!cache->frames[*index])
      return TRUE;
  }
  return FALSE;
}

void ib_frame_cache_put(IbFrameCache *cache, guint index, cairo_surface_t *frame) {
  cache->frames[index] = frame;
  cache->count++;
  for (guint steps = cache->length - 1; cache->count > cache->capacity; steps--) {
    cairo_surface_t **latest = &cache->frames[ahead(cache, steps)];
    cache->count -= *latest != NULL;
    g_clear_pointer(latest, cairo_surface_destroy);
  }
}
