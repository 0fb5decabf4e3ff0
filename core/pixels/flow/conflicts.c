/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/conflicts.h"

#include "core/pixels/flow/mask.h"

/* Two of a proxy's colours differ if they are further apart than this. */
#define DIFFERENT 0.15f

/* An area only changes colour if the strengths of its edges in the two keys correlate this well. */
#define SAME_EDGES 0.85f

/* An area is no conflict if its edges in the two keys differ by less than one edge of this contrast
 * that runs right across it. */
#define FAINT_EDGE 0.15f

/* If only one key has paint in this share of an area, that paint is new and hides nothing. */
#define ONE_SIDED 0.9f

/* An area that is this share of all that changes between two pictures is no sliver, however thin.
 * It may be a sprite that is only a few pixels wide once they are reduced. */
#define MAIN_CHANGE 0.1f

/* Sums over one connected area of pixels that differ. */
typedef struct {
  float area;             /* in pixels of the grid */
  float core;             /* the same, without those on its rim */
  float edges[2], shared; /* squared strengths of each key's edges, and their products */
  float alone[2];         /* pixels at which only that key has paint */
} Area;

struct IbConflicts {
  const IbHalfway *halfway;
  GArray *areas; /* Area: the conflicts */
  IbMask *mask;  /* of their pixels */
  float art;     /* pixels of the grid that both lattices cover */
};

static IbMask *find_differences(const IbHalfway *halfway, float *art) {
  IbMask *mask = ib_mask_new(halfway->pictures[0]->rect);
  const IbColor *a = halfway->pictures[0]->colors, *b = halfway->pictures[1]->colors;
  for (gsize i = 0; i < ib_rect_area(mask->rect); i++) {
    mask->values[i] = IB_MASK_FULL * (ib_color_miss2(a[i], b[i]) > DIFFERENT * DIFFERENT);
    *art += halfway->cell_points[0][i].cell && halfway->cell_points[1][i].cell;
  }
  return mask;
}

static gboolean is_inside(const IbMask *mask, gsize pixel) {
  gsize width = mask->rect.width;
  return ib_mask_has(mask, pixel) && ib_mask_has(mask, pixel - 1) && ib_mask_has(mask, pixel + 1) &&
         ib_mask_has(mask, pixel - width) && ib_mask_has(mask, pixel + width);
}

static void add_pixel(Area *area, const IbHalfway *halfway, const IbMask *differs, gsize pixel) {
  gssize steps[] = {1, -1, differs->rect.width, -differs->rect.width};
  const IbColor *colors[] = {halfway->pictures[0]->colors + pixel,
                             halfway->pictures[1]->colors + pixel};
  for (int n = 0; n < 4; n++) {
    float first = ib_color_miss2(colors[0][0], colors[0][steps[n]]),
          second = ib_color_miss2(colors[1][0], colors[1][steps[n]]);
    area->edges[0] += first;
    area->edges[1] += second;
    area->shared += sqrtf(first * second);
  }
  area->area++;
  area->core += is_inside(differs, pixel);
  for (int side = 0; side < 2; side++)
    area->alone[side] += colors[side]->a > 2 * colors[!side]->a;
}

static gboolean is_conflict(const Area *area) {
  float mismatch = area->edges[0] + area->edges[1] - 2 * area->shared;
  return MAX(area->alone[0], area->alone[1]) <= ONE_SIDED * area->area &&
         area->shared <= SAME_EDGES * sqrtf(area->edges[0] * area->edges[1]) &&
         mismatch > FAINT_EDGE * FAINT_EDGE * sqrtf(area->area);
}

IbConflicts *ib_conflicts_find(const IbHalfway *halfway) {
  IbConflicts *conflicts = g_new(IbConflicts, 1);
  *conflicts = (IbConflicts){halfway, .areas = g_array_new(FALSE, FALSE, sizeof(Area))};
  IbMask *mask = conflicts->mask = find_differences(halfway, &conflicts->art);
  guint n;
  g_autofree guint *labels = ib_mask_label(mask, &n);
  g_autofree Area *areas = g_new0(Area, n + 1);
  gsize width = mask->rect.width, size = ib_rect_area(mask->rect);
  for (gsize i = width; i + width < size; i++)
    if (labels[i])
      add_pixel(&areas[labels[i]], halfway, mask, i);
  g_autofree guint8 *values = g_new0(guint8, n + 1);
  for (guint label = 1; label <= n; label++)
    if (is_conflict(&areas[label])) {
      g_array_append_val(conflicts->areas, areas[label]);
      values[label] = IB_MASK_FULL;
    }
  for (gsize i = 0; i < size; i++)
    mask->values[i] = values[labels[i]];
  return conflicts;
}

void ib_conflicts_free(IbConflicts *conflicts) {
  g_array_unref(conflicts->areas);
  ib_mask_free(conflicts->mask);
  g_free(conflicts);
}

gboolean ib_conflicts_cover(const IbConflicts *conflicts, gsize pixel) {
  return is_inside(conflicts->mask, pixel);
}

void ib_conflicts_measure(const IbConflicts *conflicts, IbFlow *flow) {
  for (guint i = 0; i < conflicts->areas->len; i++) {
    Area area = g_array_index(conflicts->areas, Area, i);
    gboolean is_main =
        flow->changed > 0 && area.area > MAIN_CHANGE * flow->changed * conflicts->art;
    float size = is_main ? area.area : area.core, share = size / MAX(conflicts->art, MAX(size, 1));
    flow->conflict += share;
    flow->largest_conflict = MAX(flow->largest_conflict, share);
  }
}

/* Grows the mask by a lattice cell, so that it holds every vertex of the cells that it touches. */
static void dilate_by_cell(IbMask *mask, const IbHalfway *halfway) {
  ib_mask_dilate(mask, 1 + (int)(halfway->lattices[0]->cell_size / halfway->pixel_size));
}

void ib_conflicts_resolve(const IbConflicts *conflicts, const IbFlow *flow) {
  const IbHalfway *halfway = conflicts->halfway;
  g_autoptr(IbMask) cut = ib_mask_copy(conflicts->mask);
  g_autoptr(IbMask) even = ib_mask_new(cut->rect);
  for (gsize i = 0; i < ib_rect_area(even->rect); i++) {
    cut->values[i] *= !flow->dissolves;
    if (MIN(halfway->pictures[0]->colors[i].a, halfway->pictures[1]->colors[i].a) > 0.5f)
      even->values[i] = IB_MASK_FULL;
  }
  dilate_by_cell(cut, halfway);
  dilate_by_cell(even, halfway);

  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < halfway->lattices[side]->vertices->len; i++) {
      IbLatticeVertex *vertex = ib_lattice_vertex(halfway->lattices[side], i);
      gboolean is_cut = ib_mask_has_point(cut, halfway->positions[side][i]);
      /* Paint that the other key only hides stays whole, or it would leave a hole. */
      gboolean is_hidden = vertex->unmatched > 0 && vertex->lifetime == 1;
      if (is_cut && !is_hidden) {
        vertex->unmatched = 1;
        vertex->mixing = IB_MIXING_CUT;
      } else if (!is_cut && vertex->cut_depth >= 0 &&
                 ib_mask_has_point(even, halfway->positions[side][i])) {
        vertex->mixing = IB_MIXING_EVEN;
      }
    }
}
