/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/bone-fit.h"

#include "core/geom/quantile.h"

/* The number of points along a bone at which it is measured. */
#define SAMPLES 9

/* The distance in pixels along a ray to the far edge of the first art that it meets. Negative if it
 * meets none within `limit`. */
static float find_edge(const IbMesh *mesh, IbPoint from, IbPoint direction, float limit) {
  gboolean met = FALSE;
  for (int step = 0;; step++) {
    float distance = step * mesh->pixel_size;
    gboolean art = ib_mesh_has_art(mesh, ib_step(from, direction, distance));
    if (!art && (met || distance > limit))
      return met ? distance : -1;
    met |= art;
  }
}

IbBoneFit ib_bone_fit_measure(const IbMesh *mesh, const IbBone *bone) {
  IbBoneFit fit = {0};
  IbPoint across = ib_perpendicular(ib_unit(ib_bone_vector(bone)));
  float radii[SAMPLES], length = ib_bone_length(bone);
  float limit = MIN(2 * length, mesh->pixel_size * (mesh->rect.width + mesh->rect.height));
  guint found = 0;
  for (int i = 0; i < SAMPLES; i++) {
    IbPoint at = ib_bones_sample(bone, i, SAMPLES);
    float left = find_edge(mesh, at, across, limit),
          right = find_edge(mesh, at, ib_scale(across, -1), limit);
    if (MIN(left, right) > 0) {
      *(ib_mesh_has_art(mesh, at) ? &fit.covered : &fit.enclosed) += 1.0f / SAMPLES;
      fit.centring += MIN(left, right) / MAX(left, right) / SAMPLES;
    }
    /* Art that lies all to one side may be the whole body, and says little of the limb. */
    if (MAX(left, right) > 0)
      radii[found++] = MIN(left, right) > 0 ? MIN(left, right) : MIN(MAX(left, right), length / 4);
  }
  fit.radius = found > 0 ? ib_median(radii, found) : length / 4;
  fit.centring = fit.centring > 0 ? fit.centring / (fit.covered + fit.enclosed) : 0;
  return fit;
}

IbBoneFit *ib_bone_fits_measure(const IbMesh *mesh, const IbBone *bones, guint n) {
  IbBoneFit *fits = g_new(IbBoneFit, n);
  for (guint i = 0; i < n; i++)
    fits[i] = ib_bone_fit_measure(mesh, &bones[i]);
  return fits;
}
