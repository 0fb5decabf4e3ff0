/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/piece-bones.h"

#include "core/rig/piece-carriers.h"

/* A bone that lies between lines is this much as surely in the piece as one that lies on paint. */
#define ENCLOSED_WORTH 0.7f

/* A piece can own a bone if it holds this fraction of its length, and scores the second fraction of
 * what the bone's best piece does. */
#define WELL_HELD 0.45f
#define GOOD_FIT 0.6f

/* It may share a further bone of its chain with a better piece if it holds this fraction of that.
 */
#define WHOLLY_HELD 0.8f

/* A further chain fills new art if this fraction of its bones lies outside those taken already. */
#define NEW_FILL 0.3f
#define BONE_SAMPLES 4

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

/* Whether the piece has a bone of that chain, or of any if `chain` is -1. */
static gboolean has_chain(const Figure *figure, guint piece, int chain) {
  for (guint b = 0; b < figure->skeleton->n; b++)
    if (figure->pieces[piece].fits[b].moves &&
        (chain < 0 || figure->skeleton->links[b].chain == (guint)chain))
      return TRUE;
  return FALSE;
}

/* A bone of another limb only lies over a piece, and is left to the piece that was cut out for it.
 * A drawing of the whole figure was cut out for none, and shares its bones, as with a shirt. */
static gboolean may_take(const Figure *figure, guint piece, guint bone) {
  const IbBoneFit *fit = &figure->pieces[piece].fits[bone];
  if (fit->moves || held(fit) < WELL_HELD || claim(figure, piece, bone) < GOOD_FIT)
    return FALSE;
  guint best = figure->best[bone];
  gboolean is_free = best == piece || !has_chain(figure, piece, -1) || figure->runs[best] > 1;
  return is_free || (has_chain(figure, piece, (int)figure->skeleton->links[bone].chain) &&
                     held(fit) > WHOLLY_HELD);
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
      gboolean is_on_art =
          fits[b].enclosed > 0 || ib_mesh_has_art(figure->pieces[piece].mesh, point);
      outside += (is_on_art && is_outside_own_bones(figure, fits, point)) * fill(figure, piece, b) /
                 BONE_SAMPLES;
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
  ib_choose_carriers(pieces, n, skeleton, rest, best);
}
