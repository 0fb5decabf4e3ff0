/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/regions.h"

/* In pixels of the proxy. A region must be large enough to show a direction. */
#define MIN_SPACING 1.5f

/* The factor between spacings that are tried. */
#define SPACING_STEP 1.12f

/* If there are this many times more regions than expected, the art is a spray of specks. */
#define MAX_EXCESS 2

#define UNREACHED G_MAXFLOAT

typedef struct {
  IbRect rect;
  IbRegions *regions;
  float *distances;      /* to each pixel's seed */
  GArray *queue;         /* of pixels */
  gboolean crosses_gaps; /* regions grow over empty pixels as they do over art */
} Flood;

/* Spreads the labels of the queued pixels up to `reach` from their seeds: over the art, or else
 * over the empty pixels. */
static void flood_fill(Flood *flood, gboolean over_art, float reach) {
  int width = flood->rect.width, height = flood->rect.height;
  for (guint head = 0; head < flood->queue->len; head++) {
    guint from = g_array_index(flood->queue, guint, head);
    int column = (int)(from % width), row = (int)(from / width);
    for (int y = MAX(row - 1, 0); y <= MIN(row + 1, height - 1); y++)
      for (int x = MAX(column - 1, 0); x <= MIN(column + 1, width - 1); x++) {
        guint to = (guint)y * width + x;
        float distance = flood->distances[from] + (x == column || y == row ? 1 : (float)G_SQRT2);
        /* An empty pixel keeps the first label to reach it, which keeps the time linear. */
        if ((!flood->crosses_gaps && flood->regions->is_art[to] != over_art) || distance > reach ||
            (over_art ? distance >= flood->distances[to] : flood->distances[to] != UNREACHED))
          continue;
        flood->distances[to] = distance;
        flood->regions->labels[to] = flood->regions->labels[from];
        g_array_append_val(flood->queue, to);
      }
  }
  g_array_set_size(flood->queue, 0);
}

static IbRegions *grow_regions(const IbProxy *proxy, float spacing, gboolean crosses_gaps) {
  guint area = ib_rect_area(proxy->raster->rect);
  IbRegions *regions = g_new(IbRegions, 1);
  *regions = (IbRegions){0, g_new0(guint, area), g_new0(guint8, area)};
  g_autofree float *distances = g_new0(float, area);
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(guint));
  Flood flood = {proxy->raster->rect, regions, distances, queue, crosses_gaps};
  for (guint i = 0; i < area; i++) {
    regions->is_art[i] = ib_proxy_has_art(proxy, i);
    distances[i] = UNREACHED;
  }

  for (guint i = 0; i < area; i++)
    if (regions->is_art[i] && distances[i] == UNREACHED) {
      distances[i] = 0;
      regions->labels[i] = regions->count++;
      g_array_append_val(queue, i);
      flood_fill(&flood, TRUE, spacing / proxy->pixel_size - 0.5f);
    }
  for (guint i = 0; i < area; i++)
    if (distances[i] != UNREACHED)
      g_array_append_val(queue, i);
  flood_fill(&flood, FALSE, UNREACHED);
  regions->count = MAX(regions->count, 1);
  return regions;
}

void ib_regions_free(IbRegions *regions) {
  if (!regions)
    return;
  g_free(regions->labels);
  g_free(regions->is_art);
  g_free(regions);
}

/* Counts the squares of a grid that contain art. `side` is in pixels of the proxy. */
static guint count_squares(const IbProxy *proxy, float side) {
  IbRect rect = proxy->raster->rect;
  g_autofree int *last_row = g_new0(int, rect.width);
  guint count = 0;
  for (int y = 0; y < rect.height; y++)
    for (int x = 0, row = (int)(y / side) + 1; x < rect.width; x++)
      if (ib_proxy_has_art(proxy, (gsize)y * rect.width + x) && last_row[(int)(x / side)] != row) {
        last_row[(int)(x / side)] = row;
        count++;
      }
  return count;
}

IbRegions *ib_regions_new(const IbProxy *proxy, float spacing) {
  IbRegions *regions = grow_regions(proxy, spacing, FALSE);
  if (regions->count <= MAX_EXCESS * count_squares(proxy, spacing / proxy->pixel_size) + 1)
    return regions;
  ib_regions_free(regions);
  return grow_regions(proxy, spacing, TRUE);
}

float ib_regions_spacing(const IbProxy *proxy, guint count) {
  /* The count falls no faster than a square's area grows, so these steps cannot overshoot. */
  float side = MIN_SPACING;
  for (guint found; (found = count_squares(proxy, side)) > count;)
    side *= MAX(sqrtf((float)found / count), SPACING_STEP);
  return side * proxy->pixel_size;
}
