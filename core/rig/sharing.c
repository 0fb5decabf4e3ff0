/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/sharing.h"

/* A bone moves the pieces that it fits at least this well, as a share of its best fit, provided
 * that some piece covers this much of it. */
#define GOOD_FIT 0.6f
#define WELL_COVERED 0.5f

/* Art touches a limb within this share of its bone's length. */
#define TOUCHING 0.25f

/* Art that gets no further along a bone than this share of it lies at its joint. */
#define AT_JOINT 0.25f

/* Where a piece lies, seen from a bone. */
typedef struct {
  float gap;   /* pixels to its nearest art */
  float along; /* the furthest that its art gets, from 0 at the head to 1 */
} Bearing;

/* A limb has its bone down the middle, and is not much wider than that is long. */
static float fit_of(const IbGirth *girth, const IbBone *bone) {
  return girth->covered * (0.25f + girth->centring) / (1 + girth->radius / ib_bone_length(bone));
}

static Bearing *take_bearings(const IbMesh *mesh, const IbBone *bones, guint n) {
  Bearing *bearings = g_new0(Bearing, n);
  for (guint b = 0; b < n; b++)
    bearings[b].gap = G_MAXFLOAT;
  for (guint i = 0; i < mesh->patches->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, i);
    for (guint b = 0; !patch->is_air && b < n; b++) {
      float along = ib_project(patch->centre, bones[b].head, bones[b].tail);
      float gap = ib_distance(patch->centre, ib_lerp(bones[b].head, bones[b].tail, along));
      bearings[b] = (Bearing){MIN(bearings[b].gap, gap), MAX(bearings[b].along, along)};
    }
  }
  return bearings;
}

/* `limbs` has each bone's girth in the piece that it fits best. A bone that fits none lies between
 * open lines, any of which may be the edge of its limb. */
static void hang(const IbMesh *mesh, IbGirth *girths, const IbGirth *const *limbs,
                 const IbBone *bones, guint n) {
  g_autofree Bearing *bearings = take_bearings(mesh, bones, n);
  g_autofree gboolean *reaches = g_new0(gboolean, n);
  gboolean touches = FALSE;
  for (guint b = 0; b < n; b++) {
    float length = ib_bone_length(&bones[b]);
    reaches[b] = bearings[b].gap <= (limbs[b] ? limbs[b]->radius + TOUCHING * length : length);
    touches |= limbs[b] && reaches[b];
  }
  /* An arm with no bones meets the other arm at the shoulder, and hangs on the spine. */
  for (guint b = 0; b < n; b++) {
    int up = bones[b].parent;
    gboolean yields = up >= 0 && reaches[up] && bearings[b].along < AT_JOINT &&
                      bearings[up].gap < bearings[b].gap + mesh->square * mesh->pixel_size;
    girths[b].moves = !touches || (reaches[b] && !yields);
  }
}

void ib_share_bones(const GPtrArray *meshes, IbGirth *const *girths, const IbBone *bones, guint n) {
  g_autofree gboolean *has_own = g_new0(gboolean, meshes->len);
  g_autofree const IbGirth **limbs = g_new0(const IbGirth *, n);
  for (guint b = 0; b < n; b++) {
    float best = 0;
    for (guint p = 0; p < meshes->len; p++)
      if (girths[p][b].covered >= WELL_COVERED && fit_of(&girths[p][b], &bones[b]) > best) {
        best = fit_of(&girths[p][b], &bones[b]);
        limbs[b] = &girths[p][b];
      }
    for (guint p = 0; limbs[b] && p < meshes->len; p++) {
      girths[p][b].moves = fit_of(&girths[p][b], &bones[b]) >= GOOD_FIT * best;
      has_own[p] |= girths[p][b].moves;
    }
  }
  for (guint p = 0; p < meshes->len; p++)
    if (!has_own[p])
      hang(meshes->pdata[p], girths[p], limbs, bones, n);
}
