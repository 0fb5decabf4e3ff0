/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/frame-cache.h"

struct IbReel {
  guint length, capacity, held;
  guint playhead;
  cairo_surface_t *frames[];
};

IbReel *ib_reel_new(guint length, guint capacity) {
  IbReel *reel = g_malloc0(sizeof(IbReel) + length * sizeof(cairo_surface_t *));
  reel->length = length;
  reel->capacity = MIN(capacity, length);
  return reel;
}

void ib_reel_free(IbReel *reel) {
  for (guint i = 0; i < reel->length; i++)
    cairo_surface_destroy(reel->frames[i]);
  g_free(reel);
}

static guint ahead(const IbReel *reel, guint steps) {
  return (reel->playhead + steps) % reel->length;
}

cairo_surface_t *ib_reel_wind(IbReel *reel, guint index) {
  reel->playhead = MIN(index, reel->length - 1);
  return cairo_surface_reference(reel->frames[reel->playhead]);
}

gboolean ib_reel_wants(const IbReel *reel, guint *index) {
  for (guint steps = 0; steps < reel->capacity; steps++) {
    *index = ahead(reel, steps);
    if (!reel->frames[*index])
      return TRUE;
  }
  return FALSE;
}

void ib_reel_put(IbReel *reel, guint index, cairo_surface_t *frame) {
  reel->frames[index] = frame;
  reel->held++;
  for (guint steps = reel->length - 1; reel->held > reel->capacity; steps--) {
    cairo_surface_t **latest = &reel->frames[ahead(reel, steps)];
    reel->held -= *latest != NULL;
    g_clear_pointer(latest, cairo_surface_destroy);
  }
}
