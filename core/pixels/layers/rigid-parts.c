/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/rigid-parts.h"

#include "core/pixels/layers/joint.h"

/* Each part costs time in every frame. */
#define MAX_PARTS 16

/* Large parts are taken first, so that the search for small ones has few edges left to look at. */
typedef struct {
  guint patches; /* the number that are matched */
  float radius;  /* of each patch, as a share of the drawing's size */
  float gain;    /* the length of edge that a part must explain, likewise */
} Round;

static const Round rounds[] = {{60, 0.08f, 1.2f}, {200, 0.06f, 0.3f}, {300, 0.035f, 0.08f}};

/* The least radius and the least gain, in pixels. */
#define MIN_RADIUS 4
#define MIN_GAIN 14

/* What a part explains is halved when it is this share of the drawing's size out of joint, and each
 * pixel of that costs JOINT_COST besides. */
#define DISLOCATED 0.33f
#define JOINT_COST 0.25f

/* The share of what it explains that is lost by turning it a radian from its parent. That grows
 * with the square of the angle. */
#define TURN_COST 0.08f

/* A guess is not grown if a candidate with its edgel takes that to within this many pixels of the
 * same place, at a turn that differs by less than SAME_TURN. */
#define SAME_PLACE 2
#define SAME_TURN 0.3f

/* Two motions are one if they differ by no more than this many pixels on a part. */
#define SAME_MOTION 0.7f

typedef struct {
  IbRigidPart part;
  guint parents_tried;     /* the number of parts that have been tried as its parent */
  float joint_error, turn; /* pixels and radians from the best parent so far */
} Candidate;

typedef struct {
  IbEdgeMap *const *maps;
  float size;         /* of the first drawing, in pixels */
  GArray *candidates; /* Candidate */
} Search;

/* It also serves for a Candidate, which starts with its part. */
static void clear_part(gpointer part) {
  g_clear_pointer(&((IbRigidPart *)part)->pairs, g_array_unref);
}

static const IbEdgelPair *pair_at(const IbRigidPart *part, guint index) {
  return &g_array_index(part->pairs, IbEdgelPair, index);
}

static gboolean is_known(const Search *search, const GSList *candidates, IbPatchMatch guess) {
  IbPoint at = ib_edgel(search->maps[0], guess.edgel)->at;
  for (; candidates; candidates = candidates->next) {
    IbSimilarity map =
        g_array_index(search->candidates, Candidate, GPOINTER_TO_UINT(candidates->data)).part.map;
    if (ib_distance(ib_similarity_apply(map, at), ib_similarity_apply(guess.map, at)) <
            SAME_PLACE &&
        fabsf(ib_angle_between(map.turn, guess.map.turn)) < SAME_TURN)
      return TRUE;
  }
  return FALSE;
}

static void grow_candidates(Search *search, IbEdgeAligner *aligner, const GArray *guesses) {
  guint n = search->maps[0]->edgels->len;
  g_autofree GSList **candidates_with = g_new0(GSList *, n);
  g_autofree guint8 *has_guess = g_new0(guint8, n);
  for (guint i = 0; i < guesses->len; i++)
    has_guess[g_array_index(guesses, IbPatchMatch, i).edgel] = TRUE;

  for (guint i = 0; i < guesses->len; i++) {
    IbPatchMatch guess = g_array_index(guesses, IbPatchMatch, i);
    if (is_known(search, candidates_with[guess.edgel], guess))
      continue;
    Candidate candidate = {ib_edge_aligner_grow(aligner, guess), .parents_tried = 0};
    for (guint k = 0; k < candidate.part.pairs->len; k++) {
      guint edgel = pair_at(&candidate.part, k)->edgels[0];
      if (has_guess[edgel])
        candidates_with[edgel] =
            g_slist_prepend(candidates_with[edgel], GUINT_TO_POINTER(search->candidates->len));
    }
    candidate.turn = fabsf(ib_angle(candidate.part.map.turn));
    g_array_append_val(search->candidates, candidate);
  }
  for (guint i = 0; i < n; i++)
    g_slist_free(candidates_with[i]);
}

/* Drops the pairs that have a taken edgel, and returns how much the rest newly explain. An edgel
 * that is explained on one side only counts if it now is on both. */
static float drop_taken(const Search *search, IbRigidPart *part) {
  float sum = 0;
  guint kept = 0;
  for (guint i = 0; i < part->pairs->len; i++) {
    IbEdgelPair pair = *pair_at(part, i);
    const IbEdgel *from = ib_edgel(search->maps[0], pair.edgels[0]),
                  *to = ib_edgel(search->maps[1], pair.edgels[1]);
    if (!ib_edgel_is_taken(from) && !ib_edgel_is_taken(to)) {
      g_array_index(part->pairs, IbEdgelPair, kept++) = pair;
      float known = MAX(from->fit, to->fit);
      sum += known > 0 ? MAX(pair.weight - 0.5f, 0) * 2 * (1 - known) : pair.weight;
    }
  }
  g_array_set_size(part->pairs, kept);
  return sum;
}

static void try_parent(Candidate *candidate, const IbRigidPart *parent, gboolean is_first) {
  float error = ib_joint_between(&candidate->part, parent).error;
  if (is_first || error < candidate->joint_error) {
    candidate->joint_error = error;
    candidate->turn = fabsf(ib_angle_between(parent->map.turn, candidate->part.map.turn));
  }
}

static float gain_of(const Search *search, const Candidate *candidate, float explained) {
  float dislocation = candidate->joint_error / (DISLOCATED * search->size);
  return explained * (1 - TURN_COST * glm_pow2(candidate->turn)) / (1 + dislocation) -
         JOINT_COST * candidate->joint_error;
}

/* Returns NULL if no candidate gains `least`. */
static Candidate *find_best(const Search *search, const GArray *parts, float least) {
  Candidate *best = NULL;
  float most = least;
  for (guint i = 0; i < search->candidates->len; i++) {
    Candidate *candidate = &g_array_index(search->candidates, Candidate, i);
    float explained = drop_taken(search, &candidate->part);
    if (explained < most)
      continue;
    for (; candidate->parents_tried < parts->len; candidate->parents_tried++)
      try_parent(candidate, &g_array_index(parts, IbRigidPart, candidate->parents_tried),
                 candidate->parents_tried == 0);
    float gain = gain_of(search, candidate, explained);
    if (gain > most) {
      most = gain;
      best = candidate;
    }
  }
  return best;
}

/* The edgels beside a pair's are explained too, as the two pictures' do not pair one to one. */
static void explain(const IbEdgeMap *map, guint index, float fit) {
  const IbEdgel *edgel = ib_edgel(map, index);
  for (int step = -1; step <= 1; step++) {
    IbPoint at = ib_step(edgel->at, ib_perpendicular(edgel->normal), step);
    int beside = step ? ib_edgel_in(map, (int)floorf(at.x), (int)floorf(at.y)) : (int)index;
    if (beside >= 0)
      ib_edgel(map, beside)->fit = MAX(ib_edgel(map, beside)->fit, fit);
  }
}

static gboolean moves_with(const IbRigidPart *part, IbSimilarity map) {
  for (guint i = 0; i < part->pairs->len; i++) {
    IbPoint at = ib_rigid_part_point(part, i, 0);
    if (ib_distance(ib_similarity_apply(part->map, at), ib_similarity_apply(map, at)) > SAME_MOTION)
      return FALSE;
  }
  return TRUE;
}

/* Moves the candidate's pairs to a new part, or to one that has the same motion, which something in
 * front had divided it from. */
static void take(const Search *search, IbRigidPart *candidate, GArray *parts) {
  for (guint i = 0; i < candidate->pairs->len; i++)
    for (int side = 0; side < 2; side++)
      explain(search->maps[side], pair_at(candidate, i)->edgels[side],
              pair_at(candidate, i)->weight);
  guint index = 0;
  while (index < parts->len && !moves_with(candidate, g_array_index(parts, IbRigidPart, index).map))
    index++;
  if (index == parts->len)
    g_array_append_vals(
        parts,
        &(IbRigidPart){candidate->map, .pairs = g_array_new(FALSE, FALSE, sizeof(IbEdgelPair))}, 1);
  g_array_append_vals(g_array_index(parts, IbRigidPart, index).pairs, candidate->pairs->data,
                      candidate->pairs->len);
  g_array_set_size(candidate->pairs, 0);
}

GArray *ib_rigid_parts_find(IbEdgeMap *const maps[2], float zoom) {
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
  g_array_set_clear_func(candidates, clear_part);
  float size = sqrtf(ib_rect_area(maps[0]->colors->rect));
  Search search = {maps, size, candidates};
  g_autoptr(IbEdgeAligner) aligner = ib_edge_aligner_new(maps, size);
  GArray *parts = g_array_new(FALSE, FALSE, sizeof(IbRigidPart));
  g_array_set_clear_func(parts, clear_part);
  for (const Round *round = rounds; round < rounds + G_N_ELEMENTS(rounds); round++) {
    g_autoptr(GArray) guesses =
        ib_patch_matches_find(maps, round->patches, MAX(round->radius * size, MIN_RADIUS), zoom);
    g_array_set_size(candidates, 0);
    grow_candidates(&search, aligner, guesses);
    while (parts->len < MAX_PARTS) {
      Candidate *best = find_best(&search, parts, MAX(round->gain * size, MIN_GAIN));
      if (!best)
        break;
      take(&search, &best->part, parts);
    }
  }
  return parts;
}
