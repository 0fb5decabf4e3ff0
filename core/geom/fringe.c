/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/fringe.h"

/* Alpha below this fraction of the maximum is not solid, so that a glow does not join two legs. */
#define FAINT 0.3

typedef struct {
  int x, y;
  int transparent_steps; /* since the last pixel with any alpha */
} Visit;

static const int steps[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

static guint8 alpha_at(const IbCoverage *alpha, int x, int y) {
  return ib_rect_has(alpha->rect, x, y) ? *ib_coverage_pixel(alpha, x, y) : 0;
}

static guint8 max_alpha(const IbCoverage *alpha) {
  guint8 most = 0;
  for (gsize i = 0; i < (gsize)alpha->stride * alpha->rect.height; i++)
    most = MAX(most, alpha->data[i]);
  return most;
}

/* Marks as solid every air pixel whose alpha is at least `threshold`, and queues those on the
 * boundary. */
static void add_solid(IbFringe *fringe, const IbCoverage *alpha, int threshold, GArray *queue) {
  IbRect rect = ib_rect_intersect(alpha->rect, fringe->rect);
  for (int y = rect.y; y < rect.y + rect.height; y++) {
    const guint8 *row = ib_coverage_pixel(alpha, rect.x, y);
    gboolean is_edge_row = y == rect.y || y + 1 == rect.y + rect.height;
    const guint8 *above = is_edge_row ? row : row - alpha->stride,
                 *below = is_edge_row ? row : row + alpha->stride;
    struct IbLean *leans = fringe->leans + ib_rect_index(fringe->rect, rect.x, y);
    for (int i = 0; i < rect.width; i++) {
      if (row[i] < threshold || leans[i].x != IB_AIR)
        continue;
      leans[i] = (struct IbLean){0, 0};
      Visit visit = {rect.x + i, y, 0};
      if (is_edge_row || i == 0 || i + 1 == rect.width ||
          MIN(MIN(row[i - 1], row[i + 1]), MIN(above[i], below[i])) < threshold)
        g_array_append_val(queue, visit);
    }
  }
}

static void spread_from(IbFringe *fringe, const IbCoverage *alpha, Visit from, GArray *queue) {
  struct IbLean nearest = fringe->leans[ib_rect_index(fringe->rect, from.x, from.y)];
  for (int k = 0; k < 8; k++) {
    Visit to = {from.x + steps[k][0], from.y + steps[k][1], 0};
    to.transparent_steps = alpha_at(alpha, to.x, to.y) > 0 ? 0 : from.transparent_steps + 1;
    struct IbLean *there = &fringe->leans[ib_rect_index(fringe->rect, to.x, to.y)];
    int x = CLAMP(nearest.x - steps[k][0], -G_MAXINT16, G_MAXINT16),
        y = CLAMP(nearest.y - steps[k][1], -G_MAXINT16, G_MAXINT16);
    gboolean is_new = there->x == IB_AIR;
    if (to.transparent_steps <= IB_FRINGE &&
        (is_new || x * x + y * y < there->x * there->x + there->y * there->y))
      *there = (struct IbLean){(gint16)x, (gint16)y};
    if (is_new && to.transparent_steps <= IB_FRINGE)
      g_array_append_val(queue, to);
  }
}

IbFringe *ib_fringe_new(const IbCoverage *alpha, IbRect rect) {
  IbFringe *fringe = g_new(IbFringe, 1);
  *fringe = (IbFringe){rect, g_new(struct IbLean, ib_rect_area(rect))};
  for (gsize i = 0, area = ib_rect_area(rect); i < area; i++)
    fringe->leans[i] = (struct IbLean){IB_AIR, 0};

  /* The second round adds faint art that no solid art has reached. */
  int thresholds[] = {MAX((int)(FAINT * max_alpha(alpha)), 1), 1};
  for (gsize round = 0; round < G_N_ELEMENTS(thresholds); round++) {
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Visit));
    add_solid(fringe, alpha, thresholds[round], queue);
    for (guint i = 0; i < queue->len; i++)
      spread_from(fringe, alpha, g_array_index(queue, Visit, i), queue);
  }
  return fringe;
}

/* Two pixels belong to the same piece if there is a solid pixel halfway between their nearest solid
 * pixels. */
gboolean ib_fringe_joins(const IbFringe *fringe, gsize pixel, int dx, int dy) {
  gssize stride = fringe->rect.width;
  const struct IbLean *a = fringe->leans + pixel, *b = a + dx + dy * stride;
  if (a->x == IB_AIR || b->x == IB_AIR)
    return a->x == b->x;
  if ((a->x | a->y | b->x | b->y) == 0)
    return TRUE;

  int twice_x = a->x + dx + b->x, twice_y = a->y + dy + b->y;
  for (int y = (int)floor(twice_y / 2.0); 2 * y <= twice_y + 1; y++)
    for (int x = (int)floor(twice_x / 2.0); 2 * x <= twice_x + 1; x++)
      if (a[y * stride + x].x == 0 && a[y * stride + x].y == 0)
        return TRUE;
  return FALSE;
}

void ib_fringe_free(IbFringe *fringe) {
  g_free(fringe->leans);
  g_free(fringe);
}
