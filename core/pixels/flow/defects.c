/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/defects.h"

#include <stdlib.h>

#include "core/geom/order.h"
#include "core/pixels/flow/mask.h"

/* The factors by which paint is stretched when that starts to count as damage, and when it counts
 * fully. A squash of solid paint passes for foreshortening, so it counts by its square root. */
#define BENT 1.3f
#define CRUSHED 2.0f

/* The damage of a pixel in a conflict that cuts, and in one that shows both keys at once. */
#define CUT_DAMAGE 0.35f
#define GHOST_DAMAGE 0.8f

/* The art is divided into about this many square bins each way. A window is a bin and those within
 * WINDOW_RADIUS of it. */
#define BINS 20
#define WINDOW_RADIUS 2

/* A window counts as having this share of the fullest one's paint besides its own, all undamaged,
 * so that a few pixels at a tip are no defect. */
#define PRIOR_PAINT 0.1f

/* The mean damage in a window above which it looks wrong. */
#define MAX_DAMAGE 0.24f

typedef struct {
  float paint, damage; /* in pixels of the grid */
  IbRect box;          /* on the canvas, round the damaged paint in both keys */
} Sum;

typedef struct {
  IbRect rect;
  Sum *sums;
} Bins;

static void add_sum(Sum *sum, Sum more) {
  *sum =
      (Sum){sum->paint + more.paint, sum->damage + more.damage, ib_rect_union(sum->box, more.box)};
}

/* For each cell, from 0 to 1, by the singular values of its deformation. */
static float *damage_of_cells(const IbHalfway *halfway, int side, float zoom) {
  const IbLattice *lattice = halfway->lattices[side];
  float *damages = g_new(float, lattice->cells->len),
        scale = zoom * halfway->pixel_size / lattice->cell_size,
        power = ib_mix(-1, -0.5f, ib_halfway_solidity(halfway));
  for (guint i = 0; i < lattice->cells->len; i++) {
    IbPoint at[4];
    for (int k = 0; k < 4; k++)
      at[k] = halfway->positions[side][ib_lattice_cell(lattice, i)->vertices[k]];
    IbPoint x = ib_add(ib_sub(at[1], at[0]), ib_sub(at[2], at[3])),
            y = ib_add(ib_sub(at[3], at[0]), ib_sub(at[2], at[1]));
    float turn = scale * ib_norm(ib_point(x.x + y.y, x.y - y.x)) / 4,
          shear = scale * ib_norm(ib_point(x.x - y.y, x.y + y.x)) / 4;
    damages[i] =
        ib_ramp(BENT, CRUSHED, MAX(turn + shear, powf(MAX(turn - shear, FLT_EPSILON), power)));
  }
  return damages;
}

static float paint_at(const IbHalfway *halfway, int side, gsize pixel) {
  return MIN(halfway->pictures[side]->colors[pixel].a, 1);
}

static IbRect source_box(const IbHalfway *halfway, gsize pixel) {
  IbRect box = {0};
  for (int side = 0; side < 2; side++) {
    const IbCell *cell = halfway->cell_points[side][pixel].cell;
    if (!cell || paint_at(halfway, side, pixel) <= 0)
      continue;
    IbPoint source = ib_lattice_vertex(halfway->lattices[side], cell->vertices[0])->source;
    int size = (int)ceilf(halfway->lattices[side]->cell_size);
    box = ib_rect_union(box, (IbRect){(int)source.x, (int)source.y, size, size});
  }
  return box;
}

/* Only the key that shows at the middle of the gap is measured. Further from the middle, each key
 * shows while it is bent less. */
static Bins sum_bins(const IbFlow *flow, const IbHalfway *halfway, const IbConflicts *conflicts) {
  int side = flow->cut_time < 0.5f;
  g_autofree float *crushed =
      damage_of_cells(halfway, side, side ? ib_affine_zoom(flow->global_motion) : 1);
  IbRect grid = halfway->pictures[0]->rect, art = ib_rect_grow(grid, -IB_HALFWAY_MARGIN);
  int size = MAX((int)roundf(sqrtf(ib_rect_area(art)) / BINS), 1);
  Bins bins = {.rect = {0, 0, grid.width / size + 1, grid.height / size + 1}};
  bins.sums = g_new0(Sum, ib_rect_area(bins.rect));
  for (int y = art.y; y < art.y + art.height; y++)
    for (int x = art.x; x < art.x + art.width; x++) {
      gsize pixel = ib_rect_index(grid, x, y);
      const IbCell *cell = halfway->cell_points[side][pixel].cell;
      float damage =
          ib_conflicts_cover(conflicts, pixel) * (flow->dissolves ? GHOST_DAMAGE : CUT_DAMAGE);
      if (cell)
        damage += paint_at(halfway, side, pixel) *
                  crushed[cell - ib_lattice_cell(halfway->lattices[side], 0)];
      Sum *sum = &bins.sums[ib_rect_index(bins.rect, x / size, y / size)];
      sum->paint += MAX(paint_at(halfway, 0, pixel), paint_at(halfway, 1, pixel));
      if (damage > 0)
        add_sum(sum, (Sum){.damage = damage, .box = source_box(halfway, pixel)});
    }
  return bins;
}

/* The sum over the window round each bin. Its box leaves out bins that have little damage. */
static Sum *sum_windows(Bins bins) {
  Sum *windows = g_new0(Sum, ib_rect_area(bins.rect));
  for (gsize i = 0; i < ib_rect_area(bins.rect); i++) {
    Sum sum = bins.sums[i];
    if (sum.damage <= MAX_DAMAGE * sum.paint)
      sum.box = (IbRect){0};
    IbRect bin = {(int)(i % bins.rect.width), (int)(i / bins.rect.width), 1, 1},
           around = ib_rect_intersect(ib_rect_grow(bin, WINDOW_RADIUS), bins.rect);
    for (int y = around.y; y < around.y + around.height; y++)
      for (int x = around.x; x < around.x + around.width; x++)
        add_sum(&windows[ib_rect_index(bins.rect, x, y)], sum);
  }
  return windows;
}

static int by_damage(const void *a, const void *b) {
  return IB_COMPARE(((const Sum *)b)->damage, ((const Sum *)a)->damage);
}

void ib_flow_find_defects(IbFlow *flow, const IbHalfway *halfway, const IbConflicts *conflicts) {
  Bins bins = sum_bins(flow, halfway, conflicts);
  g_autofree Sum *windows = sum_windows(bins);
  g_free(bins.sums);

  gsize n = ib_rect_area(bins.rect);
  float fullest = 0;
  for (gsize i = 0; i < n; i++)
    fullest = MAX(fullest, windows[i].paint);
  g_autoptr(IbMask) is_wrong = ib_mask_new(bins.rect);
  flow->damage = 0;
  for (gsize i = 0; i < n && fullest > 0; i++) {
    float damage = windows[i].damage / (windows[i].paint + PRIOR_PAINT * fullest);
    flow->damage = MAX(flow->damage, damage);
    is_wrong->values[i] = IB_MASK_FULL * (damage > MAX_DAMAGE);
  }

  guint count;
  g_autofree guint *labels = ib_mask_label(is_wrong, &count);
  g_autofree Sum *defects = g_new0(Sum, count + 1);
  for (gsize i = 0; i < n; i++)
    if (labels[i])
      add_sum(&defects[labels[i] - 1], windows[i]);
  qsort(defects, count, sizeof *defects, by_damage);
  for (guint i = 0; i < count; i++)
    g_array_append_val(flow->defects, defects[i].box);
}
