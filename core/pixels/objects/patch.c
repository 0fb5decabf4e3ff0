/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/patch.h"

#include "core/geom/equations.h"
#include "core/render/sampler.h"

/* A cell of a true copy may differ by the first anywhere, for noise and rounding, plus the second
 * times its gradient, for a different resampling filter or a jagged edge. */
#define NOISE_TOLERANCE 0.05f
#define GRADIENT_TOLERANCE 0.6f

IbColor ib_image_patch_color(const IbTexture *texture, IbColor color) {
  if (!ib_cell_is_known(color))
    return (IbColor){NAN, NAN, NAN, NAN};
  if (texture->ground.a == 0)
    return ib_color_as_seen(color);
  IbColor change = ib_color_sub(ib_color_as_seen(ib_color_over(color, texture->ground)),
                                ib_color_as_seen(texture->ground));
  change.a = ib_color_max_norm(change);
  return change;
}

static void blur_line(IbColor *cells, int n, gsize stride) {
  IbColor before = cells[0];
  for (int i = 1; i + 1 < n; i++) {
    IbColor *here = cells + i * stride, own = *here;
    *here = ib_color_mix(own, ib_color_mix(before, here[stride], 0.5f), 0.5f);
    before = own;
  }
}

IbRaster *ib_image_patch_new(const IbTexture *texture, IbAffine grid, IbRect cells,
                             gboolean marks_cuts) {
  IbRaster *patch = ib_raster_new(cells);
  IbSampler sampler = ib_sampler_new(texture, ib_affine_invert(grid), FALSE);
  sampler.clamps_to_edge = TRUE;
  float margin = MAX(ib_norm(grid.x), ib_norm(grid.y)) * 0.49f;
  for (int y = cells.y; y < cells.y + cells.height; y++) {
    IbColor *row = ib_raster_at(patch, cells.x, y);
    IbPoint start = ib_affine_apply(grid, ib_point(cells.x + 0.5f, y + 0.5f));
    ib_sample_row(&sampler, start, grid.x, cells.width, row);
    for (int i = 0; marks_cuts && texture->cuts && i < cells.width; i++)
      if (ib_texture_depth(texture, ib_step(start, grid.x, i)) < margin)
        row[i].a = NAN;
    blur_line(row, cells.width, 1);
  }
  for (int x = 0; x < cells.width; x++)
    blur_line(patch->colors + x, cells.height, cells.width);
  for (gsize i = 0; i < ib_rect_area(cells); i++)
    patch->colors[i] = ib_image_patch_color(texture, patch->colors[i]);
  return patch;
}

float ib_image_patches_gain(const IbRaster *first, const IbRaster *second) {
  double sums[2] = {1e-3, 1e-3};
  for (gsize i = 0; i < ib_rect_area(first->rect); i++)
    if (ib_cell_is_known(first->colors[i]) && ib_cell_is_known(second->colors[i])) {
      sums[0] += first->colors[i].a;
      sums[1] += second->colors[i].a;
    }
  return sums[1] / sums[0];
}

void ib_image_patch_fade(IbRaster *patch, float gain) {
  for (gsize i = 0; i < ib_rect_area(patch->rect); i++)
    patch->colors[i] = ib_color_scale(patch->colors[i], gain);
}

void ib_image_patch_tint(IbRaster *patch, const IbRaster *target) {
  IbEquations equations = {.n = 4};
  double weights[3][4] = {{0}};
  for (gsize i = 0; i < ib_rect_area(patch->rect); i++) {
    IbColor own = patch->colors[i], wanted = target->colors[i];
    float inputs[] = {own.r, own.g, own.b, own.a}, outputs[] = {wanted.r, wanted.g, wanted.b};
    for (int row = 0; ib_cell_is_known(own) && ib_cell_is_known(wanted) && row < 4; row++) {
      for (int column = 0; column <= row; column++)
        equations.products[row][column] += inputs[row] * inputs[column];
      for (int channel = 0; channel < 3; channel++)
        weights[channel][row] += inputs[row] * outputs[channel];
    }
  }
  IbColor mixes[3];
  for (int channel = 0; channel < 3; channel++) {
    double *w = weights[channel];
    ib_equations_solve(&equations, 1e-5, w);
    mixes[channel] = (IbColor){w[0], w[1], w[2], w[3]};
  }
  for (IbColor *c = patch->colors; c < patch->colors + ib_rect_area(patch->rect); c++)
    *c = (IbColor){ib_color_dot(*c, mixes[0]), ib_color_dot(*c, mixes[1]),
                   ib_color_dot(*c, mixes[2]), c->a};
}

IbPatchComparison ib_image_patches_compare(const IbRaster *first, const IbRaster *second) {
  IbRect inner = ib_rect_grow(first->rect, -1);
  gssize steps[] = {1, first->rect.width, -1, -first->rect.width};
  IbPatchComparison comparison = {0};
  double errors = 0;
  for (int y = inner.y; y < inner.y + inner.height; y++)
    for (int x = inner.x; x < inner.x + inner.width; x++) {
      const IbColor *a = ib_raster_at(first, x, y), *b = ib_raster_at(second, x, y);
      float error = 0, edges = 0, steepest = 0;
      for (int n = 0; n < 4; n++) {
        IbColor own = ib_color_sub(a[steps[n]], *a), other = ib_color_sub(b[steps[n]], *b),
                difference = ib_color_sub(own, other);
        error += ib_color_dot(difference, difference);
        edges += ib_color_dot(own, own) + ib_color_dot(other, other);
        steepest = MAX(steepest, MAX(ib_color_max_norm(own), ib_color_max_norm(other)));
      }
      if (isnan(error))
        continue;
      errors += error;
      comparison.edges += edges / 4;
      comparison.mass += b->a;
      comparison.outliers +=
          ib_color_max_norm(ib_color_sub(*a, *b)) > NOISE_TOLERANCE + GRADIENT_TOLERANCE * steepest;
    }
  comparison.error = errors / (4 * comparison.edges + 1e-4);
  return comparison;
}
