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

static IbBoneFit measure(const IbMesh *mesh, const IbBone *bone) {
  IbBoneFit fit = {.moves = TRUE};
  IbPoint across = ib_perpendicular(ib_unit(ib_bone_vector(bone)));
  float radii[SAMPLES], length = ib_bone_length(bone);
  float limit = MIN(2 * length, mesh->pixel_size * (mesh->rect.width + mesh->rect.height));
  guint found = 0;
  for (int i = 0; i < SAMPLES; i++) {
    IbPoint at = ib_lerp(bone->head, bone->tail, (i + 0.5f) / SAMPLES);
    float left = find_edge(mesh, at, across, limit),
          right = find_edge(mesh, at, ib_scale(across, -1), limit);
    if (ib_mesh_has_art(mesh, at)) {
      fit.covered += 1.0f / SAMPLES;
      fit.centring += MIN(left, right) / MAX(left, right) / SAMPLES;
    }
    if (MAX(left, right) > 0)
      radii[found++] = MIN(left, right) > 0 ? MIN(left, right) : MAX(left, right);
  }
  fit.radius = found > 0 ? ib_median(radii, found) : length / 4;
  fit.centring = fit.covered > 0 ? fit.centring / fit.covered : 0;
  return fit;
}

IbBoneFit *ib_bone_fits_measure(const IbMesh *mesh, const IbBone *bones, guint n) {
  IbBoneFit *fits = g_new(IbBoneFit, n);
  for (guint i = 0; i < n; i++)
    fits[i] = measure(mesh, &bones[i]);
  return fits;
}

/* A bone moves the pieces whose score is at least the first fraction of its best, provided that
 * some piece covers the second fraction of its length. */
#define GOOD_FIT 0.6f
#define WELL_COVERED 0.5f

/* Art touches a limb if it comes within this fraction of the bone's length of it. */
#define TOUCHING 0.25f

/* Art that reaches no further along a bone than this fraction of it lies at its joint. */
#define AT_JOINT 0.25f

/* Where a piece lies relative to a bone. */
typedef struct {
  float gap;   /* pixels to its nearest art */
  float along; /* the furthest that its art gets, from 0 at the head to 1 */
} Proximity;

/* The score is highest for a piece that covers the bone, is centred on it, and is thin for its
 * length, as a limb is. */
static float score(const IbBoneFit *fit, const IbBone *bone) {
  return fit->covered * (0.25f + fit->centring) / (1 + fit->radius / ib_bone_length(bone));
}

static Proximity *measure_proximities(const IbMesh *mesh, const IbBone *bones, guint n) {
  Proximity *proximities = g_new0(Proximity, n);
  for (guint b = 0; b < n; b++)
    proximities[b].gap = G_MAXFLOAT;
  for (guint i = 0; i < mesh->patches->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, i);
    for (guint b = 0; !patch->is_air && b < n; b++) {
      float along = ib_project(patch->centre, bones[b].head, bones[b].tail);
      float gap = ib_distance(patch->centre, ib_lerp(bones[b].head, bones[b].tail, along));
      proximities[b] = (Proximity){MIN(proximities[b].gap, gap), MAX(proximities[b].along, along)};
    }
  }
  return proximities;
}

/* Chooses the bones that move a piece which no bone fits. `limbs` has each bone's fit in its best
 * piece, or NULL. Such a bone lies between open lines, any of which may be the edge of its limb, so
 * it reaches as far as its own length. */
static void attach_piece(const IbMesh *mesh, IbBoneFit *fits, const IbBoneFit *const *limbs,
                         const IbBone *bones, guint n) {
  g_autofree Proximity *proximities = measure_proximities(mesh, bones, n);
  g_autofree gboolean *reaches = g_new0(gboolean, n);
  gboolean touches = FALSE;
  for (guint b = 0; b < n; b++) {
    float length = ib_bone_length(&bones[b]);
    reaches[b] = proximities[b].gap <= (limbs[b] ? limbs[b]->radius + TOUCHING * length : length);
    touches |= limbs[b] && reaches[b];
  }
  /* An arm with no bones touches the other arm's bone at the shoulder, but must follow the spine.
   * So a bone yields to its parent when the piece lies only at their joint. */
  for (guint b = 0; b < n; b++) {
    int parent = bones[b].parent;
    gboolean yields =
        parent >= 0 && reaches[parent] && proximities[b].along < AT_JOINT &&
        proximities[parent].gap < proximities[b].gap + mesh->square * mesh->pixel_size;
    fits[b].moves = !touches || (reaches[b] && !yields);
  }
}

void ib_assign_bones_to_pieces(const GPtrArray *meshes, IbBoneFit *const *fits, const IbBone *bones,
                               guint n) {
  g_autofree gboolean *has_own = g_new0(gboolean, meshes->len);
  g_autofree const IbBoneFit **limbs = g_new0(const IbBoneFit *, n);
  for (guint b = 0; b < n; b++) {
    float best = 0;
    for (guint p = 0; p < meshes->len; p++)
      if (fits[p][b].covered >= WELL_COVERED && score(&fits[p][b], &bones[b]) > best) {
        best = score(&fits[p][b], &bones[b]);
        limbs[b] = &fits[p][b];
      }
    for (guint p = 0; limbs[b] && p < meshes->len; p++) {
      fits[p][b].moves = score(&fits[p][b], &bones[b]) >= GOOD_FIT * best;
      has_own[p] |= fits[p][b].moves;
    }
  }
  for (guint p = 0; p < meshes->len; p++)
    if (!has_own[p])
      attach_piece(meshes->pdata[p], fits[p], limbs, bones, n);
}
