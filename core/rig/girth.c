/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/girth.h"

#include "core/geom/quantile.h"

/* Places along a bone at which it is measured. */
#define PROBES 9

/* A bone moves the pieces that it fits at least this well, as a share of its best fit, provided
 * that some piece covers this much of it. */
#define GOOD_FIT 0.6f
#define WELL_COVERED 0.5f

/* Pixels to where the first art on that side ends; negative if there is none within `limit`. */
static float find_edge(const IbMesh *mesh, IbPoint from, IbPoint way, float limit) {
  gboolean met = FALSE;
  for (int step = 0;; step++) {
    float distance = step * mesh->pixel_size;
    gboolean art = ib_mesh_has_art(mesh, ib_step(from, way, distance));
    if (!art && (met || distance > limit))
      return met ? distance : -1;
    met |= art;
  }
}

static IbGirth measure(const IbMesh *mesh, const IbBone *bone) {
  IbGirth girth = {.moves = TRUE};
  IbPoint across = ib_perpendicular(ib_unit(ib_bone_vector(bone)));
  float radii[PROBES], length = ib_bone_length(bone);
  float limit = MIN(2 * length, mesh->pixel_size * (mesh->rect.width + mesh->rect.height));
  guint found = 0;
  for (int i = 0; i < PROBES; i++) {
    IbPoint at = ib_lerp(bone->head, bone->tail, (i + 0.5f) / PROBES);
    float left = find_edge(mesh, at, across, limit),
          right = find_edge(mesh, at, ib_scale(across, -1), limit);
    if (ib_mesh_has_art(mesh, at)) {
      girth.covered += 1.0f / PROBES;
      girth.centring += MIN(left, right) / MAX(left, right) / PROBES;
    }
    if (MAX(left, right) > 0)
      radii[found++] = MIN(left, right) > 0 ? MIN(left, right) : MAX(left, right);
  }
  girth.radius = found > 0 ? ib_median(radii, found) : length / 4;
  girth.centring = girth.covered > 0 ? girth.centring / girth.covered : 0;
  return girth;
}

IbGirth *ib_girths_measure(const IbMesh *mesh, const IbBone *bones, guint n) {
  IbGirth *girths = g_new(IbGirth, n);
  for (guint i = 0; i < n; i++)
    girths[i] = measure(mesh, &bones[i]);
  return girths;
}

/* A limb has its bone down the middle, and is not much wider than that is long. */
static float fit_of(const IbGirth *girth, const IbBone *bone) {
  return girth->covered * (0.25f + girth->centring) / (1 + girth->radius / ib_bone_length(bone));
}

void ib_girths_share_out(IbGirth *const *girths, guint pieces, const IbBone *bones, guint n) {
  g_autofree gboolean *has_own = g_new0(gboolean, pieces);
  for (guint b = 0; b < n; b++) {
    float best = 0;
    for (guint p = 0; p < pieces; p++)
      if (girths[p][b].covered >= WELL_COVERED)
        best = MAX(best, fit_of(&girths[p][b], &bones[b]));
    for (guint p = 0; best > 0 && p < pieces; p++) {
      girths[p][b].moves = fit_of(&girths[p][b], &bones[b]) >= GOOD_FIT * best;
      has_own[p] |= girths[p][b].moves;
    }
  }
  for (guint p = 0; p < pieces; p++)
    for (guint b = 0; !has_own[p] && b < n; b++)
      girths[p][b].moves = TRUE;
}
