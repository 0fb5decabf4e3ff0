/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/read/classify/tracings.h"

#include "core/read/classify/trace.h"

/* The share of a path that must lie on a layer's ink. Later fills may hide the rest. */
#define MIN_TRACED_SHARE 0.55f

/* Layers whose shares are this close have the same ink there. */
#define SAME_SHARE 0.1f

/* Pixels within which two paths are in the same place. */
#define SAME_POSITION 2

typedef struct {
  IbRect bounds;
  int layer; /* an index, or -1 */
} Tracing;

static gboolean is_taken(const Tracing *earlier, guint n, int layer, IbRect bounds) {
  for (guint i = 0; i < n; i++)
    if (earlier[i].layer == layer &&
        ib_rect_covers(ib_rect_grow(bounds, SAME_POSITION), earlier[i].bounds) &&
        ib_rect_covers(ib_rect_grow(earlier[i].bounds, SAME_POSITION), bounds))
      return TRUE;
  return FALSE;
}

/* Of layers with the same ink, the first that has no path there yet, counting from the layer of the
 * path before: both stacks grow as the keys are drawn. */
static int choose_traced(const float *shares, guint layers, const Tracing *tracings, guint index) {
  float best = 0;
  for (guint i = 0; i < layers; i++)
    best = MAX(best, shares[i]);
  int start = 0, chosen = -1;
  for (guint i = 0; i < index; i++)
    start = tracings[i].layer >= 0 ? tracings[i].layer : start;

  for (guint i = 0; i < layers; i++) {
    int layer = (int)((start + i) % layers);
    if (shares[layer] < MAX(MIN_TRACED_SHARE, best - SAME_SHARE))
      continue;
    if (!is_taken(tracings, index, layer, tracings[index].bounds))
      return layer;
    chosen = layer;
  }
  return chosen;
}

IbClassifiedLayer **ib_find_traced_layers(const GPtrArray *paths, const GPtrArray *layers,
                                          IbRect canvas) {
  IbClassifiedLayer **traced = g_new0(IbClassifiedLayer *, paths->len + 1);
  g_autofree Tracing *tracings = g_new0(Tracing, paths->len + 1);
  g_autofree float *shares = g_new0(float, layers->len + 1);
  for (guint p = 0; p < paths->len; p++) {
    const IbPath *path = ((IbClassifiedPath *)paths->pdata[p])->path;
    tracings[p] = (Tracing){ib_path_bounds(path), -1};
    for (guint i = 0; i < layers->len; i++) {
      const IbPixels *pixels = ((IbClassifiedLayer *)layers->pdata[i])->layer->picture.pixels;
      gboolean meets = !ib_rect_is_empty(ib_rect_intersect(pixels->rect, tracings[p].bounds));
      shares[i] = meets ? ib_trace_share(path, pixels, canvas) : 0;
    }
    tracings[p].layer = choose_traced(shares, layers->len, tracings, p);
    traced[p] = tracings[p].layer >= 0 ? layers->pdata[tracings[p].layer] : NULL;
  }
  return traced;
}
