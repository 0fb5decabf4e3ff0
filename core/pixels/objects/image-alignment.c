/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/image-alignment.h"

#include "core/geom/equations.h"

#define MAX_STEPS 12

/* A step that moves nothing by more than this many cells is the last. */
#define CONVERGED 0.02f

/* Cells round the art, so that the whole of its edge is compared. */
#define MARGIN 3

/* More pixels than any picture spans. */
#define FAR_AWAY (1 << 21)

typedef struct {
  IbAffine to_picture; /* from cells to the first picture */
  IbRect cells;
  gboolean is_finest;
} Grid;

/* The part of `area` that no cut of the texture hides. */
static IbRect known_part(const IbTexture *texture, IbRect area) {
  IbRect rect = texture->pixels->rect, window = ib_rect_grow(rect, FAR_AWAY);
  IbCuts cuts = texture->cuts;
  int left = cuts & IB_CUT_LEFT ? rect.x : window.x, top = cuts & IB_CUT_TOP ? rect.y : window.y;
  int right = rect.x + rect.width + (cuts & IB_CUT_RIGHT ? 0 : FAR_AWAY),
      bottom = rect.y + rect.height + (cuts & IB_CUT_BOTTOM ? 0 : FAR_AWAY);
  return ib_rect_intersect(area, (IbRect){left, top, right - left, bottom - top});
}

static Grid choose_grid(const IbImageAlignment *alignment, int cells) {
  const IbTexture *first = alignment->textures[0], *second = alignment->textures[1];
  IbAffine back = ib_affine_invert(alignment->map);
  IbRect area = known_part(
      first, ib_rect_union(first->pixels->rect, ib_affine_bounds(back, second->pixels->rect, 0)));
  IbRect seen = known_part(second, ib_affine_bounds(alignment->map, area, 0));
  area = ib_rect_intersect(area, ib_affine_bounds(back, seen, 0));
  if (ib_rect_is_empty(area) || ib_rect_is_empty(seen))
    return (Grid){ib_affine_identity(), {0, 0, 1, 1}, TRUE};

  float finest = alignment->min_cell * MAX(1, MAX(ib_norm(back.x), ib_norm(back.y)));
  float wanted = MAX(sqrtf((float)ib_rect_area(area) / cells),
                     2.0f * MARGIN * MAX(area.width, area.height) / cells);
  float side = MAX(wanted, finest < 1.05f ? 1 : finest);
  IbRect inner = {0, 0, (int)ceilf(area.width / side), (int)ceilf(area.height / side)};
  return (Grid){{ib_point(side, 0), ib_point(0, side), ib_point(area.x, area.y)},
                ib_rect_grow(inner, MARGIN),
                wanted <= finest};
}

/* Makes both patches, and scales the fainter to the opacity of the other. With `may_tint`, the
 * first is also recoloured to match the second. */
static void make_patches(IbImageAlignment *alignment, const Grid *grid, IbRaster *patches[2]) {
  patches[0] = ib_image_patch_new(alignment->textures[0], grid->to_picture, grid->cells, TRUE);
  patches[1] = ib_image_patch_new(
      alignment->textures[1], ib_affine_then(grid->to_picture, alignment->map), grid->cells, TRUE);
  float gain = alignment->gain = ib_image_patches_gain(patches[0], patches[1]);
  ib_image_patch_fade(patches[gain < 1], gain < 1 ? 1 / gain : gain);
  if (alignment->may_tint)
    ib_image_patch_tint(patches[0], patches[1]);
}

gboolean ib_image_alignment_measure(IbImageAlignment *alignment, int cells) {
  Grid grid = choose_grid(alignment, cells);
  IbRaster *patches[2];
  make_patches(alignment, &grid, patches);
  alignment->cell = grid.to_picture.x.x;
  alignment->comparison = ib_image_patches_compare(patches[0], patches[1]);
  ib_raster_free(patches[0]);
  ib_raster_free(patches[1]);
  return grid.is_finest;
}

/* How a point at `offset` from the middle moves with each degree of freedom, in the order of
 * IbFreedom's bits. */
static void motion_basis(IbPoint offset, IbPoint motions[IB_MOST_UNKNOWNS]) {
  motions[0] = ib_point(1, 0);
  motions[1] = ib_point(0, 1);
  motions[2] = offset;
  motions[3] = ib_perpendicular(offset);
  motions[4] = ib_point(offset.x, -offset.y);
  motions[5] = ib_point(offset.y, offset.x);
}

static IbColor mean_gradient(const IbColor *a, const IbColor *b, gssize step) {
  return ib_color_scale(
      ib_color_add(ib_color_sub(a[step], a[-step]), ib_color_sub(b[step], b[-step])), 0.25f);
}

static void add_cell(IbRaster *const patches[2], int x, int y, IbPoint offset,
                     IbEquations *equations, double *values) {
  const IbColor *a = ib_raster_at(patches[0], x, y), *b = ib_raster_at(patches[1], x, y);
  IbColor across = mean_gradient(a, b, 1), down = mean_gradient(a, b, patches[0]->rect.width),
          error = ib_color_sub(*a, *b);
  IbAffine tensor = {.x = ib_point(ib_color_dot(across, across), ib_color_dot(across, down)),
                     .y = ib_point(ib_color_dot(across, down), ib_color_dot(down, down))};
  IbPoint rhs = ib_point(ib_color_dot(across, error), ib_color_dot(down, error));
  if (isnan(rhs.x + rhs.y) || tensor.x.x + tensor.y.y == 0)
    return;

  IbPoint motions[IB_MOST_UNKNOWNS];
  motion_basis(offset, motions);
  for (int row = 0; row < IB_MOST_UNKNOWNS; row++) {
    IbPoint weighted = ib_affine_vector(tensor, motions[row]);
    values[row] += ib_dot(rhs, motions[row]);
    for (int column = 0; column <= row; column++)
      equations->products[row][column] += ib_dot(weighted, motions[column]);
  }
}

static void fix_unknown(IbEquations *equations, double *values, int unknown) {
  values[unknown] = 0;
  for (int other = 0; other < IB_MOST_UNKNOWNS; other++)
    equations->products[unknown][other] = equations->products[other][unknown] = 0;
}

/* One Gauss-Newton step: the small map, in cells, that best aligns the second patch with the
 * first. */
static IbAffine find_step(IbRaster *const patches[2], IbFreedom freedom) {
  IbRect inner = ib_rect_grow(patches[0]->rect, -1);
  IbPoint middle = ib_rect_centre(inner);
  float unit = 4.0f / MAX(MAX(inner.width, inner.height), 1);
  IbEquations equations = {.n = IB_MOST_UNKNOWNS};
  double values[IB_MOST_UNKNOWNS] = {0};
  for (int y = inner.y; y < inner.y + inner.height; y++)
    for (int x = inner.x; x < inner.x + inner.width; x++)
      add_cell(patches, x, y, ib_scale(ib_sub(ib_point(x + 0.5f, y + 0.5f), middle), unit),
               &equations, values);
  for (int i = 0; i < IB_MOST_UNKNOWNS; i++)
    if (!(freedom & (1u << i)))
      fix_unknown(&equations, values, i);
  ib_equations_solve(&equations, 1e-3, values);

  IbAffine step = ib_affine_identity();
  IbPoint across[IB_MOST_UNKNOWNS], down[IB_MOST_UNKNOWNS];
  motion_basis(ib_point(unit, 0), across);
  motion_basis(ib_point(0, unit), down);
  for (int i = 2; i < IB_MOST_UNKNOWNS; i++) {
    float amount = CLAMP(values[i], -0.1f / unit, 0.1f / unit);
    step.x = ib_step(step.x, across[i], amount);
    step.y = ib_step(step.y, down[i], amount);
  }
  return ib_affine_through(step, middle, ib_add(middle, ib_point(values[0], values[1])));
}

gboolean ib_image_alignment_refine(IbImageAlignment *alignment, IbFreedom freedom, int cells) {
  Grid grid = choose_grid(alignment, cells);
  alignment->cell = grid.to_picture.x.x;
  gboolean converged = FALSE;
  for (int count = 1; !converged; count++) {
    IbRaster *patches[2];
    make_patches(alignment, &grid, patches);
    IbAffine step = find_step(patches, freedom);
    alignment->map = ib_affine_then(
        ib_affine_then(ib_affine_then(ib_affine_invert(grid.to_picture), step), grid.to_picture),
        alignment->map);
    converged = count == MAX_STEPS ||
                ib_affine_distance(step, ib_affine_identity(), grid.cells) < CONVERGED;
    if (converged)
      alignment->comparison = ib_image_patches_compare(patches[0], patches[1]);
    ib_raster_free(patches[0]);
    ib_raster_free(patches[1]);
  }
  return grid.is_finest;
}
