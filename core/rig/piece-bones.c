/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/piece-bones.h"

/* A bone that lies between lines is this much as surely in the piece as one that lies on paint. */
#define ENCLOSED_WORTH 0.7f

/* A piece can own a bone if it holds this fraction of its length, and scores the second fraction of
 * what the bone's best piece does. */
#define WELL_HELD 0.45f
#define GOOD_FIT 0.6f

/* It may share a further bone of its chain with a better piece if it holds this fraction of that.
 */
#define WHOLLY_HELD 0.8f

/* Layers of the same art have this fraction of their bounds in common. */
#define SAME_BOUNDS 0.7

/* A further chain fills new art if this fraction of its bones lies outside those taken already. */
#define NEW_FILL 0.3f
#define BONE_SAMPLES 4

/* A piece is at the tip of a limb if it comes within this fraction of the last bone's length. */
#define AT_TIP 0.15f

/* Pieces are close in the stack if they are at most this many places apart. */
#define CLOSE_IN_STACK 3

typedef struct {
  const IbRigPiece *pieces;
  guint n;
  const IbSkeleton *skeleton;
  const IbBone *rest;
  int *best;   /* for each bone, the piece with the highest score; -1 if none holds it */
  guint *runs; /* for each piece, how many it has taken */
} Figure;

static float held(const IbBoneFit *fit) {
  return fit->covered + ENCLOSED_WORTH * fit->enclosed;
}

/* The score is highest for a piece that holds the bone, is centred on it, and is thin for its
 * length, as a limb is. */
static float score(const Figure *figure, guint piece, guint bone) {
  const IbBoneFit *fit = &figure->pieces[piece].fits[bone];
  return held(fit) * (0.25f + fit->centring) /
         (1 + fit->radius / ib_bone_length(&figure->rest[bone]));
}

static float claim(const Figure *figure, guint piece, guint bone) {
  int best = figure->best[bone];
  return best < 0 ? 1 : MIN(score(figure, piece, bone) / score(figure, best, bone), 1);
}

/* The area of the strip along the bone that the piece fills, less for a weak claim to that bone. */
static float fill(const Figure *figure, guint piece, guint bone) {
  const IbBoneFit *fit = &figure->pieces[piece].fits[bone];
  float strength = claim(figure, piece, bone);
  return held(fit) * fit->radius * ib_bone_length(&figure->rest[bone]) * strength * strength;
}

static gboolean is_outside_own_bones(const Figure *figure, const IbBoneFit *fits, IbPoint point) {
  for (guint b = 0; b < figure->skeleton->n; b++)
    if (fits[b].moves &&
        ib_segment_distance(point, figure->rest[b].head, figure->rest[b].tail) < fits[b].radius)
      return FALSE;
  return TRUE;
}

gboolean ib_have_same_bounds(IbRect a, IbRect b) {
  return ib_rect_area(ib_rect_intersect(a, b)) > SAME_BOUNDS * ib_rect_area(ib_rect_union(a, b));
}

/* A piece that has bones already leaves any other to its best piece, unless they share it: as
 * layers of the same art, as a shirt on a drawing of the whole figure, or as a leg in a boot. */
static gboolean may_take(const Figure *figure, guint piece, guint bone) {
  const IbRigPiece *own = &figure->pieces[piece];
  if (own->fits[bone].moves || held(&own->fits[bone]) < WELL_HELD)
    return FALSE;
  gboolean has_bones = FALSE, has_chain = FALSE;
  for (guint b = 0; b < figure->skeleton->n; b++) {
    has_bones |= own->fits[b].moves;
    has_chain |= own->fits[b].moves &&
                 figure->skeleton->links[b].chain == figure->skeleton->links[bone].chain;
  }
  int best = figure->best[bone];
  const IbMesh *other = figure->pieces[best].mesh;
  if (has_bones && own->mesh->pixel_size == other->pixel_size &&
      ib_have_same_bounds(own->mesh->rect, other->rect))
    return TRUE;
  return claim(figure, piece, bone) >= GOOD_FIT &&
         (!has_bones || figure->runs[best] > 1 ||
          (has_chain && held(&own->fits[bone]) > WHOLLY_HELD));
}

/* The same as fill(), for the bones of a chain that the piece may take. They count only if they
 * lead away from the art that its bones fill already. */
static float chain_fill(const Figure *figure, guint piece, guint chain) {
  const IbBoneFit *fits = figure->pieces[piece].fits;
  float area = 0, outside = 0;
  for (guint b = figure->skeleton->first_bone[chain]; b < figure->skeleton->first_bone[chain + 1];
       b++) {
    if (!may_take(figure, piece, b))
      continue;
    area += fill(figure, piece, b);
    for (int i = 0; i < BONE_SAMPLES; i++) {
      IbPoint point = ib_bones_sample(&figure->rest[b], i, BONE_SAMPLES);
      outside += is_outside_own_bones(figure, fits, point) * fill(figure, piece, b) / BONE_SAMPLES;
    }
  }
  return outside > NEW_FILL * area ? area : 0;
}

static int find_best_chain(const Figure *figure, guint piece) {
  int best = -1;
  float most = 0;
  for (guint chain = 0; chain < ib_skeleton_chains(figure->skeleton); chain++) {
    float area = chain_fill(figure, piece, chain);
    best = area > most ? (int)chain : best;
    most = MAX(area, most);
  }
  return best;
}

/* Gives the piece the chain's bone that it fills best, and the run round that which it may take. */
static void take_run(const Figure *figure, guint piece, guint chain) {
  guint start = figure->skeleton->first_bone[chain], end = figure->skeleton->first_bone[chain + 1],
        seed = end;
  for (guint b = start; b < end; b++)
    if (may_take(figure, piece, b) &&
        (seed == end || fill(figure, piece, b) > fill(figure, piece, seed)))
      seed = b;
  IbBoneFit *fits = figure->pieces[piece].fits;
  fits[seed].moves = TRUE;
  guint first = seed, last = seed;
  for (guint b = start; b < end; b++)
    if (may_take(figure, piece, b)) {
      first = MIN(first, b);
      last = MAX(last, b);
    }
  for (guint b = first; b <= last; b++)
    fits[b].moves = TRUE;
}

/* A piece that shows several limbs is a drawing of the figure, and also has the limbs that lie
 * wholly within its outline, unless they have pieces of their own. */
static void take_runs(const Figure *figure, guint piece) {
  for (int chain; (chain = find_best_chain(figure, piece)) >= 0; figure->runs[piece]++)
    take_run(figure, piece, chain);
  for (guint b = 0; figure->runs[piece] > 1 && b < figure->skeleton->n; b++)
    figure->pieces[piece].fits[b].moves |= figure->best[b] < 0 || may_take(figure, piece, b);
}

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

/* Returns whether the piece's bones are settled with no search. A figure's only piece has them all.
 */
static gboolean take_given_bones(const Figure *figure, guint piece) {
  const IbRigPiece *own = &figure->pieces[piece];
  for (guint b = 0; b < figure->skeleton->n; b++)
    own->fits[b].moves = own->attached >= 0 ? own->attached == (int)b
                         : own->inherited   ? own->inherited[b].moves
                                            : figure->n == 1;
  return own->attached >= 0 || own->inherited || figure->n == 1;
}

void ib_choose_piece_bones(const IbRigPiece *pieces, guint n, const IbSkeleton *skeleton,
                           const IbBone *rest) {
  g_autofree int *best = g_new(int, skeleton->n);
  g_autofree guint *runs = g_new0(guint, n);
  Figure figure = {pieces, n, skeleton, rest, best, runs};
  for (guint b = 0; b < skeleton->n; b++) {
    best[b] = -1;
    for (guint p = 0; p < n; p++)
      if (pieces[p].attached < 0 && held(&pieces[p].fits[b]) >= WELL_HELD &&
          (best[b] < 0 || score(&figure, p, b) > score(&figure, best[b], b)))
        best[b] = (int)p;
  }
  g_autofree gboolean *has_bones = g_new0(gboolean, n);
  for (guint p = 0; p < n; p++)
    has_bones[p] = take_given_bones(&figure, p);
  /* The second pass is for the pieces that lie under a drawing of the figure in the stack. */
  for (guint i = 0; i < 2 * n; i++)
    if (!has_bones[i % n])
      take_runs(&figure, i % n);
  for (guint p = 0; p < n; p++)
    has_bones[p] |= runs[p] > 0;
  attach_the_rest(&figure, has_bones);
}
