/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/halfway.h"

#include "core/geom/affine.h"

/* The most pixels in the grid, and the most that cells may cover. The covered ones take nearly all
 * the time. */
#define MAX_AREA 500000
#define MAX_COVERED 140000

/* The factors by which a cell's diagonal may change unnoticed, and by which it plainly has. */
#define UNSEEN_STRETCH 1.2f
#define PLAIN_STRETCH 1.8f

/* The factor by which a cell may grow unnoticed, and the most growth beyond it that counts. */
#define UNSEEN_GROWTH 1.15f
#define MAX_GROWTH 3

/* The mean alpha over a lattice below which it holds line art, and above which solid paint. */
#define LINE_COVER 0.35f
#define SOLID_COVER 0.45f

typedef struct {
  const IbHalfway *halfway;
  int side;
} DrawTarget;

static void draw_run(const IbCellRun *run, gpointer data) {
  const DrawTarget *target = data;
  const IbLattice *lattice = target->halfway->lattices[target->side];
  const IbRaster *picture = target->halfway->pictures[target->side];
  IbPoint corner = ib_lattice_vertex(lattice, run->cell->vertices[0])->source;
  for (int i = 0; i < run->n; i++) {
    gsize pixel = ib_rect_index(picture->rect, run->x + i, run->y);
    IbPoint uv = ib_step(run->start, run->step, i);
    IbColor color = ib_proxy_sample(target->halfway->proxies[target->side],
                                    ib_step(corner, uv, lattice->cell_size));
    if (2 * color.a >= picture->colors[pixel].a)
      target->halfway->cell_points[target->side][pixel] = (IbCellPoint){run->cell, uv};
    picture->colors[pixel] = ib_color_over(color, picture->colors[pixel]);
  }
}

/* Whether the match of what one side shows at a pixel lies beyond the other key's cut edge. */
static gboolean is_cut_off(const IbHalfway *halfway, int side, gsize pixel) {
  const IbCell *cell = halfway->cell_points[side][pixel].cell;
  return cell && ib_lattice_vertex(halfway->lattices[side], cell->vertices[0])->cut_depth < 0;
}

/* What a key has beyond its cut edge is unknown, so it is assumed to agree with the other key. */
static void fill_beyond_cuts(IbHalfway *halfway) {
  for (int side = 0; side < 2; side++)
    for (gsize i = 0; i < ib_rect_area(halfway->pictures[side]->rect); i++)
      if (is_cut_off(halfway, side, i))
        halfway->pictures[!side]->colors[i] = halfway->pictures[side]->colors[i];
}

/* Sets `origin`, `pixel_size` and `positions`, and returns the grid's rectangle. */
static IbRect set_up_grid(IbHalfway *halfway, float finest) {
  IbRect bounds = {0};
  IbTrajectoryWeights middle = ib_trajectory_weights(0.5f);
  for (int side = 0; side < 2; side++) {
    const IbLattice *lattice = halfway->lattices[side];
    halfway->positions[side] = g_new(IbPoint, lattice->vertices->len);
    for (guint i = 0; i < lattice->vertices->len; i++)
      halfway->positions[side][i] =
          ib_trajectory_at(&ib_lattice_vertex(lattice, i)->trajectory, middle);
    bounds =
        ib_rect_union(bounds, ib_rect_around(halfway->positions[side], lattice->vertices->len, 1));
  }
  const IbLattice *first = halfway->lattices[0];
  float pixel = halfway->pixel_size =
      MAX(MAX(finest, sqrtf(ib_rect_area(bounds) / (float)MAX_AREA)),
          first->cell_size * sqrtf(first->cells->len / (float)MAX_COVERED));
  halfway->origin =
      ib_point(bounds.x - IB_HALFWAY_MARGIN * pixel, bounds.y - IB_HALFWAY_MARGIN * pixel);
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < halfway->lattices[side]->vertices->len; i++)
      halfway->positions[side][i] =
          ib_scale(ib_sub(halfway->positions[side][i], halfway->origin), 1 / pixel);
  return (IbRect){0, 0, (int)(bounds.width / pixel) + 2 * IB_HALFWAY_MARGIN,
                  (int)(bounds.height / pixel) + 2 * IB_HALFWAY_MARGIN};
}

IbHalfway *ib_halfway_new(IbLattice *const lattices[2], IbProxy *const proxies[2]) {
  IbHalfway *halfway = g_new(IbHalfway, 1);
  *halfway = (IbHalfway){.lattices = {lattices[0], lattices[1]},
                         .proxies = {proxies[0], proxies[1]},
                         .gain = 1 / MAX(proxies[0]->opacity, proxies[1]->opacity)};
  IbRect rect = set_up_grid(halfway, proxies[0]->pixel_size);
  for (int side = 0; side < 2; side++) {
    IbRaster *picture = halfway->pictures[side] = ib_raster_new(rect);
    halfway->cell_points[side] = g_new0(IbCellPoint, ib_rect_area(rect));
    for (guint i = 0; i < lattices[side]->cells->len; i++)
      ib_cell_scan(ib_lattice_cell(lattices[side], i), halfway->positions[side], FALSE, rect,
                   draw_run, &(DrawTarget){halfway, side});
    for (gsize i = 0; i < ib_rect_area(rect); i++)
      picture->colors[i] = ib_color_scale(picture->colors[i], halfway->gain);
  }
  fill_beyond_cuts(halfway);
  return halfway;
}

void ib_halfway_free(IbHalfway *halfway) {
  for (int side = 0; side < 2; side++) {
    ib_raster_free(halfway->pictures[side]);
    g_free(halfway->cell_points[side]);
    g_free(halfway->positions[side]);
  }
  g_free(halfway);
}

gboolean ib_halfway_trajectory(const IbHalfway *halfway, int side, IbPoint point,
                               IbTrajectory *trajectory) {
  IbRect rect = halfway->pictures[side]->rect;
  int x = (int)CLAMP(point.x, 0, rect.width - 1), y = (int)CLAMP(point.y, 0, rect.height - 1);
  IbCellPoint shown = halfway->cell_points[side][ib_rect_index(rect, x, y)];
  if (!shown.cell)
    return FALSE;

  /* Converts the offset from the pixel's centre to the point into cell coordinates. */
  const IbPoint *positions = halfway->positions[side];
  const guint *vertices = shown.cell->vertices;
  IbAffine cell = {.x = ib_lerp(ib_sub(positions[vertices[1]], positions[vertices[0]]),
                                ib_sub(positions[vertices[2]], positions[vertices[3]]), shown.uv.y),
                   .y =
                       ib_lerp(ib_sub(positions[vertices[3]], positions[vertices[0]]),
                               ib_sub(positions[vertices[2]], positions[vertices[1]]), shown.uv.x)};
  IbPoint offset =
      ib_affine_vector(ib_affine_invert(cell), ib_sub(point, ib_point(x + 0.5f, y + 0.5f)));
  float weights[4];
  ib_cell_weights(ib_add(shown.uv, glms_vec2_clamp(offset, -1, 1)), weights);
  *trajectory = (IbTrajectory){0};
  for (int k = 0; k < 4; k++)
    ib_trajectory_add(trajectory,
                      &ib_lattice_vertex(halfway->lattices[side], vertices[k])->trajectory,
                      weights[k]);
  return TRUE;
}

static gboolean is_known(const IbHalfway *halfway, gsize pixel) {
  return !is_cut_off(halfway, 0, pixel) && !is_cut_off(halfway, 1, pixel);
}

float ib_halfway_agreement(const IbHalfway *halfway) {
  IbRect rect = halfway->pictures[0]->rect;
  const IbColor *a = halfway->pictures[0]->colors, *b = halfway->pictures[1]->colors;
  double shared = 0, all = 0;
  for (gsize i = 0; i + rect.width < ib_rect_area(rect); i++)
    for (int down = 0; down < 2 && is_known(halfway, i); down++) {
      gsize next = i + (down ? rect.width : 1);
      if (!is_known(halfway, next))
        continue;
      IbColor first = ib_color_sub(a[next], a[i]), second = ib_color_sub(b[next], b[i]);
      shared += 2 * ib_color_dot(first, second);
      all += ib_color_dot(first, first) + ib_color_dot(second, second);
    }
  return all > 0 ? shared / all : 1;
}

static float paint_in_cell(const IbHalfway *halfway, int side, guint cell) {
  const IbLattice *lattice = halfway->lattices[side];
  IbPoint source = ib_lattice_vertex(lattice, ib_lattice_cell(lattice, cell)->vertices[0])->source;
  return ib_proxy_sample(halfway->proxies[side], source).a;
}

float ib_halfway_solidity(const IbHalfway *halfway) {
  float paint = 0, cells = 0;
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < halfway->lattices[side]->cells->len; i++, cells++)
      paint += paint_in_cell(halfway, side, i);
  return ib_ramp(LINE_COVER, SOLID_COVER, halfway->gain * paint / MAX(cells, 1));
}

IbDistortion ib_halfway_distortion(const IbHalfway *halfway, int side, float zoom) {
  const IbLattice *lattice = halfway->lattices[side];
  const IbPoint *positions = halfway->positions[side];
  float stretched = 0, expansion = 0, all = 0,
        rest = lattice->cell_size / halfway->pixel_size / zoom, diagonal = (float)G_SQRT2 * rest;
  for (guint i = 0; i < lattice->cells->len; i++) {
    const guint *vertices = ib_lattice_cell(lattice, i)->vertices;
    float first = ib_distance(positions[vertices[0]], positions[vertices[2]]) / diagonal,
          second = ib_distance(positions[vertices[1]], positions[vertices[3]]) / diagonal,
          stretch = MAX(MAX(first, second), 1 / (MIN(first, second) + FLT_EPSILON));
    float paint = paint_in_cell(halfway, side, i);
    stretched += paint * ib_ramp(UNSEEN_STRETCH, PLAIN_STRETCH, stretch);
    float side_growth = ib_cell_longest_side(ib_lattice_cell(lattice, i), positions) / rest,
          growth = MAX(MAX(first, second), side_growth);
    expansion += paint * glm_pow2(CLAMP(growth - UNSEEN_GROWTH, 0, MAX_GROWTH));
    all += paint;
  }
  return all > 0 ? (IbDistortion){stretched / all, expansion / all} : (IbDistortion){0};
}
