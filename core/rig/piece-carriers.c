/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/piece-carriers.h"

/* A piece is at the tip of a limb if it comes within this fraction of the last bone's length. */
#define AT_TIP 0.15f

/* Pieces are close in the stack if they are at most this many places apart. */
#define CLOSE_IN_STACK 3

typedef struct {
  const IbRigPiece *pieces;
  guint n;
  const IbSkeleton *skeleton;
  const IbBone *rest;
  const int *best;
} Figure;

static float distance_to_art(const IbMesh *mesh, IbPoint point) {
  float least = G_MAXFLOAT;
  for (guint i = 0; i < mesh->patches->len; i++)
    if (!ib_mesh_patch(mesh, i)->is_air)
      least = MIN(least, ib_distance2(ib_mesh_patch(mesh, i)->centre, point));
  return sqrtf(least);
}

/* A hand or a foot lies at the tip of a limb, whatever else it overlaps. It is also close to that
 * limb in the stack, which a tail that passes behind a hand is not. */
static int find_tip(const Figure *figure, guint piece) {
  int found = -1;
  float least = CLOSE_IN_STACK + 1;
  for (guint b = 0; b < figure->skeleton->n; b++) {
    const IbBone *bone = &figure->rest[b];
    if (figure->skeleton->links[b].children > 0)
      continue;
    float gap = distance_to_art(figure->pieces[piece].mesh, bone->tail) / ib_bone_length(bone);
    float cost = gap + (figure->best[b] < 0 ? 0 : ABS(figure->best[b] - (int)piece));
    if (gap < AT_TIP && cost < least) {
      least = cost;
      found = (int)b;
    }
  }
  return found;
}

static float overlap(const IbMesh *mesh, const IbMesh *other) {
  guint all = 0, shared = 0;
  for (guint i = 0; i < mesh->patches->len; i++) {
    const IbPatch *patch = ib_mesh_patch(mesh, i);
    all += !patch->is_air;
    shared += !patch->is_air && ib_mesh_has_art(other, patch->centre);
  }
  return (float)shared / MAX(all, 1);
}

static IbPoint centre_of(const IbMesh *mesh) {
  return ib_scale(ib_rect_centre(mesh->rect), mesh->pixel_size);
}

/* The nearest of the bones that move `host`, or of all if that is NULL. */
static guint find_nearest_bone(const Figure *figure, const IbMesh *mesh, const IbRigPiece *host) {
  guint nearest = 0;
  float least = G_MAXFLOAT;
  for (guint b = 0; b < figure->skeleton->n; b++) {
    float distance =
        ib_segment_distance(centre_of(mesh), figure->rest[b].head, figure->rest[b].tail);
    if ((!host || host->fits[b].moves) && distance < least) {
      least = distance;
      nearest = b;
    }
  }
  return nearest;
}

/* The bone of the piece that this one lies on or under, for which nearness in the stack counts too;
 * or -1. */
static int find_host_bone(const Figure *figure, guint piece, const gboolean *has_bones) {
  const IbMesh *mesh = figure->pieces[piece].mesh;
  const IbRigPiece *host = NULL;
  float most = 0;
  for (guint p = 0; p < figure->n; p++) {
    float share =
        has_bones[p] ? overlap(mesh, figure->pieces[p].mesh) / ABS((int)p - (int)piece) : 0;
    host = share > most ? &figure->pieces[p] : host;
    most = MAX(share, most);
  }
  return host ? (int)find_nearest_bone(figure, mesh, host) : -1;
}

static float radius_of(const Figure *figure, guint bone) {
  return figure->best[bone] < 0 ? 0 : figure->pieces[figure->best[bone]].fits[bone].radius;
}

/* Of several roots, all but the thickest are limbs that were not joined to the spine. */
static gboolean is_loose_limb(const Figure *figure, guint bone) {
  for (guint b = 0; figure->rest[bone].parent < 0 && b < figure->skeleton->n; b++)
    if (figure->rest[b].parent < 0 && radius_of(figure, b) > radius_of(figure, bone))
      return TRUE;
  return FALSE;
}

/* A piece that holds the first joint of a chain, as a pelvis does, goes with what that hangs on,
 * and of several such bones with the one nearest to the root. */
static int find_hub(const Figure *figure, const IbMesh *mesh) {
  int hub = -1;
  for (guint chain = 0; chain < ib_skeleton_chains(figure->skeleton); chain++) {
    guint b = figure->skeleton->first_bone[chain];
    const IbBone *bone = &figure->rest[b];
    if (is_loose_limb(figure, b) ||
        distance_to_art(mesh, bone->head) > AT_TIP * ib_bone_length(bone))
      continue;
    int top = bone->parent < 0 ? (int)b : bone->parent;
    hub = hub < 0 || figure->skeleton->links[top].level < figure->skeleton->links[hub].level ? top
                                                                                             : hub;
  }
  return hub;
}

/* The bone that a piece which fills none is joined to, or -1 if it touches nothing that has bones.
 */
static int find_carrier(const Figure *figure, guint piece, const gboolean *has_bones) {
  int bone = find_tip(figure, piece);
  bone = bone >= 0 ? bone : find_hub(figure, figure->pieces[piece].mesh);
  return bone >= 0 ? bone : find_host_bone(figure, piece, has_bones);
}

/* The piece is rigid, unless it is open lines that run beside bones with no piece of their own.
 * Those are the edges of such limbs, and follow them all. */
static void attach(const Figure *figure, guint piece, guint bone) {
  const IbRigPiece *own = &figure->pieces[piece];
  own->fits[bone].moves = TRUE;
  for (guint b = 0; figure->best[bone] < 0 && b < figure->skeleton->n; b++) {
    const IbBone *other = &figure->rest[b];
    IbPoint middle = ib_lerp(other->head, other->tail, 0.5f);
    own->fits[b].moves |=
        figure->best[b] < 0 && distance_to_art(own->mesh, middle) < ib_bone_length(other) / 2;
  }
}

/* Each round attaches the pieces that touch those before, as the tip of a tail does the tail. */
static void attach_the_rest(const Figure *figure, gboolean *has_bones) {
  for (gboolean goes_on = TRUE; goes_on;) {
    g_autofree gboolean *before = g_memdup2(has_bones, figure->n * sizeof *has_bones);
    goes_on = FALSE;
    for (guint p = 0; p < figure->n; p++) {
      int bone = before[p] ? -1 : find_carrier(figure, p, before);
      if (bone >= 0) {
        attach(figure, p, bone);
        goes_on = has_bones[p] = TRUE;
      }
    }
  }
  for (guint p = 0; p < figure->n; p++)
    if (!has_bones[p])
      attach(figure, p, find_nearest_bone(figure, figure->pieces[p].mesh, NULL));
}

void ib_choose_carriers(const IbRigPiece *pieces, guint n, const IbSkeleton *skeleton,
                        const IbBone *rest, const int *best) {
  g_autofree gboolean *has_bones = g_new0(gboolean, n);
  for (guint p = 0; p < n; p++)
    for (guint b = 0; b < skeleton->n; b++)
      has_bones[p] |= pieces[p].fits[b].moves;
  attach_the_rest(&(Figure){pieces, n, skeleton, rest, best}, has_bones);
}
