/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/flow/halfway.h"

#include "core/geom/affine.h"

/* The most pixels on the grid, and the most that cells cover, which take nearly all the time. */
#define MOST_AREA 500000
#define MOST_COVERED 140000

/* Pixels of the grid round the lattices. */
#define MARGIN 8

typedef struct {
  const IbHalfway *halfway;
  int side;
} Brush;

static void draw_run(const IbCellRun *run, gpointer data) {
  const Brush *brush = data;
  const IbLattice *lattice = brush->halfway->lattices[brush->side];
  const IbRaster *picture = brush->halfway->pictures[brush->side];
  IbPoint corner = ib_lattice_knot(lattice, run->cell->knots[0])->source;
  for (int i = 0; i < run->n; i++) {
    gsize pixel = ib_rect_index(picture->rect, run->x + i, run->y);
    IbPoint within = ib_step(run->start, run->step, i);
    IbColor color = ib_proxy_sample(brush->halfway->studies[brush->side],
                                    ib_step(corner, within, lattice->side));
    if (2 * color.a >= picture->colors[pixel].a)
      brush->halfway->spots[brush->side][pixel] = (IbCellSpot){run->cell, within};
    picture->colors[pixel] = ib_color_over(color, picture->colors[pixel]);
  }
}

/* Whether the other key's cut edge hides the partner of what one side has at a pixel. */
static gboolean is_unseen(const IbHalfway *halfway, int side, gsize pixel) {
  const IbCell *cell = halfway->spots[side][pixel].cell;
  return cell && ib_lattice_knot(halfway->lattices[side], cell->knots[0])->seen < 0;
}

/* What is not known may as well agree. */
static void fill_beyond_cuts(IbHalfway *halfway) {
  for (int side = 0; side < 2; side++)
    for (gsize i = 0; i < ib_rect_area(halfway->pictures[side]->rect); i++)
      if (is_unseen(halfway, side, i))
        halfway->pictures[!side]->colors[i] = halfway->pictures[side]->colors[i];
}

/* Sets the places too, and returns the grid's pixels. */
static IbRect lay_grid(IbHalfway *halfway, float finest) {
  IbRect bounds = {0};
  IbTrajectoryWeights middle = ib_trajectory_weights(0.5f);
  for (int side = 0; side < 2; side++) {
    const IbLattice *lattice = halfway->lattices[side];
    halfway->places[side] = g_new(IbPoint, lattice->knots->len);
    for (guint i = 0; i < lattice->knots->len; i++)
      halfway->places[side][i] = ib_trajectory_at(&ib_lattice_knot(lattice, i)->track, middle);
    bounds = ib_rect_union(bounds, ib_rect_around(halfway->places[side], lattice->knots->len, 1));
  }
  const IbLattice *first = halfway->lattices[0];
  float pixel = halfway->pixel = MAX(MAX(finest, sqrtf(ib_rect_area(bounds) / (float)MOST_AREA)),
                                     first->side * sqrtf(first->cells->len / (float)MOST_COVERED));
  halfway->origin = ib_point(bounds.x - MARGIN * pixel, bounds.y - MARGIN * pixel);
  for (int side = 0; side < 2; side++)
    for (guint i = 0; i < halfway->lattices[side]->knots->len; i++)
      halfway->places[side][i] =
          ib_scale(ib_sub(halfway->places[side][i], halfway->origin), 1 / pixel);
  return (IbRect){0, 0, (int)(bounds.width / pixel) + 2 * MARGIN,
                  (int)(bounds.height / pixel) + 2 * MARGIN};
}

IbHalfway *ib_halfway_new(IbLattice *const lattices[2], IbProxy *const studies[2]) {
  IbHalfway *halfway = g_new(IbHalfway, 1);
  *halfway = (IbHalfway){.lattices = {lattices[0], lattices[1]},
                         .studies = {studies[0], studies[1]},
                         .gain = 1 / MAX(studies[0]->opacity, studies[1]->opacity)};
  IbRect rect = lay_grid(halfway, studies[0]->pixel);
  for (int side = 0; side < 2; side++) {
    IbRaster *picture = halfway->pictures[side] = ib_raster_new(rect);
    halfway->spots[side] = g_new0(IbCellSpot, ib_rect_area(rect));
    ib_lattice_scan(lattices[side], halfway->places[side], rect, draw_run, &(Brush){halfway, side});
    for (gsize i = 0; i < ib_rect_area(rect); i++)
      picture->colors[i] = ib_color_scale(picture->colors[i], halfway->gain);
  }
  fill_beyond_cuts(halfway);
  return halfway;
}

void ib_halfway_free(IbHalfway *halfway) {
  for (int side = 0; side < 2; side++) {
    ib_raster_free(halfway->pictures[side]);
    g_free(halfway->spots[side]);
    g_free(halfway->places[side]);
  }
  g_free(halfway);
}

gboolean ib_halfway_trajectory(const IbHalfway *halfway, int side, IbPoint point,
                               IbTrajectory *track) {
  IbRect rect = halfway->pictures[side]->rect;
  int x = (int)CLAMP(point.x, 0, rect.width - 1), y = (int)CLAMP(point.y, 0, rect.height - 1);
  IbCellSpot spot = halfway->spots[side][ib_rect_index(rect, x, y)];
  if (!spot.cell)
    return FALSE;

  /* From the pixel's centre to the point, in the cell's own terms. */
  const IbPoint *places = halfway->places[side];
  const guint *knots = spot.cell->knots;
  IbAffine cell = {.x = ib_lerp(ib_sub(places[knots[1]], places[knots[0]]),
                                ib_sub(places[knots[2]], places[knots[3]]), spot.within.y),
                   .y = ib_lerp(ib_sub(places[knots[3]], places[knots[0]]),
                                ib_sub(places[knots[2]], places[knots[1]]), spot.within.x)};
  IbPoint off =
      ib_affine_vector(ib_affine_invert(cell), ib_sub(point, ib_point(x + 0.5f, y + 0.5f)));
  float weights[4];
  ib_cell_weights(ib_add(spot.within, glms_vec2_clamp(off, -1, 1)), weights);
  *track = (IbTrajectory){0};
  for (int k = 0; k < 4; k++)
    ib_trajectory_add(track, &ib_lattice_knot(halfway->lattices[side], knots[k])->track,
                      weights[k]);
  return TRUE;
}

static gboolean is_known(const IbHalfway *halfway, gsize pixel) {
  return !is_unseen(halfway, 0, pixel) && !is_unseen(halfway, 1, pixel);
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
