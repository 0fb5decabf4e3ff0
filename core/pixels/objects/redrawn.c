/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/redrawn.h"

#include "core/geom/assignment.h"
#include "core/geom/sets.h"
#include "core/pixels/objects/clusters.h"
#include "core/pixels/objects/intent.h"

/* The gain from pairing two clusters, and the costs of the difference between black and white, of a
 * factor of e in mass, and of moving across the whole canvas. */
#define PAIR_GAIN 3
#define COLOR_COST 4
#define MASS_COST 0.8f
#define CROSSING_COST 2

/* An unmatched cluster is a piece of a matched one if the gap is less than this share of that one's
 * size. */
#define MAX_PIECE_GAP 0.5f

/* The clusters of both sides in one list, and a union-find of those that belong together. */
typedef struct {
  GPtrArray *clusters; /* IbObject */
  guint n_first;       /* the number from the first side, which come first */
  guint *sets;
  gboolean *is_paired;
} Grouping;

static IbObject *cluster_at(const Grouping *grouping, guint index) {
  return grouping->clusters->pdata[index];
}

static void pair_up(Grouping *grouping, guint first, guint second) {
  ib_sets_join(grouping->sets, first, second);
  grouping->is_paired[first] = grouping->is_paired[second] = TRUE;
}

static void pair_by_guides(Grouping *grouping, const GArray *anchors) {
  for (const IbGuideAnchor *anchor = (IbGuideAnchor *)anchors->data;
       anchor < (IbGuideAnchor *)anchors->data + anchors->len; anchor++)
    for (guint i = 0; i < grouping->n_first; i++)
      for (guint j = grouping->n_first; j < grouping->clusters->len &&
                                        ib_object_has(cluster_at(grouping, i), anchor->islands[0]);
           j++)
        if (ib_object_has(cluster_at(grouping, j), anchor->islands[1]))
          pair_up(grouping, i, j);
}

static float gain_of(const IbObject *a, const IbObject *b) {
  float distance = ib_distance(ib_moments_centre(&a->moments), ib_moments_centre(&b->moments)) /
                   hypotf(a->surface.canvas.width, a->surface.canvas.height);
  return PAIR_GAIN - CROSSING_COST * MIN(distance * distance, 1) -
         MASS_COST * fabs(log(a->moments.mass / b->moments.mass)) -
         COLOR_COST *
             ib_color_distance(ib_moments_color(&a->moments), ib_moments_color(&b->moments));
}

/* The heaviest of each side may always pair, as they may be one drawing recoloured and shrunk. */
static void pair_by_appearance(Grouping *grouping) {
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(IbCandidate));
  for (guint i = 0; i < grouping->n_first; i++)
    for (guint j = grouping->n_first; j < grouping->clusters->len; j++) {
      IbCandidate candidate = {i, j, gain_of(cluster_at(grouping, i), cluster_at(grouping, j))};
      if (i == 0 && j == grouping->n_first)
        candidate.gain = MAX(candidate.gain, 0.01f);
      if (candidate.gain > 0 && !grouping->is_paired[i] && !grouping->is_paired[j])
        g_array_append_val(candidates, candidate);
    }
  g_autofree int *chosen = ib_assign(grouping->n_first, grouping->clusters->len,
                                     (IbCandidate *)candidates->data, candidates->len);
  for (guint i = 0; i < grouping->n_first; i++)
    if (chosen[i] >= 0)
      pair_up(grouping, i, g_array_index(candidates, IbCandidate, chosen[i]).column);
}

static void attach_loose_pieces(Grouping *grouping, guint first, guint end) {
  for (guint piece = first; piece < end; piece++) {
    guint owner = piece;
    float least = MAX_PIECE_GAP;
    for (guint i = first; i < end && !grouping->is_paired[piece]; i++) {
      IbRect rect = cluster_at(grouping, i)->rect;
      float gap =
          ib_rect_gap(rect, cluster_at(grouping, piece)->rect) / MAX(rect.width, rect.height);
      if (grouping->is_paired[i] && gap < least) {
        least = gap;
        owner = i;
      }
    }
    ib_sets_join(grouping->sets, owner, piece);
  }
}

static IbLink *link_set(const IbMatchState *state, const Grouping *grouping, guint set) {
  IbObject *objects[2] = {0};
  for (guint i = set; i < grouping->clusters->len; i++) {
    int side = i >= grouping->n_first;
    if (ib_sets_find(grouping->sets, i) != set)
      continue;
    if (!objects[side])
      objects[side] = ib_object_new(state->pictures[side], state->surface);
    ib_object_add_all(objects[side], cluster_at(grouping, i));
  }
  g_autoptr(IbObject) first = objects[0];
  g_autoptr(IbObject) second = objects[1];
  if (!first || !second)
    return ib_link_new_fade(objects);

  /* So far, parts were tried as copies only if their colours were alike and the budget allowed. */
  IbCopy copy;
  gboolean is_whole = first->islands->len == state->islands[0]->len &&
                      second->islands->len == state->islands[1]->len;
  if (!is_whole && ib_copy_find_intended(state, objects, &copy))
    return ib_link_new_copy(objects, &copy);
  g_autoptr(GPtrArray) lines = ib_match_state_lines_on(state, first);
  return ib_link_new_flow(objects, lines);
}

void ib_link_redrawn(const IbMatchState *state, GPtrArray *links) {
  g_autoptr(GPtrArray) clusters = g_ptr_array_new_with_free_func((GDestroyNotify)ib_object_free);
  Grouping grouping = {.clusters = clusters};
  for (int side = 0; side < 2; side++) {
    g_autoptr(IbObject) unmatched = ib_match_state_unmatched(state, side);
    grouping.n_first = clusters->len;
    if (unmatched)
      g_ptr_array_extend_and_steal(clusters, ib_clusters_separate(unmatched));
  }
  g_autofree guint *sets = grouping.sets = ib_sets_new(clusters->len);
  g_autofree gboolean *is_paired = grouping.is_paired = g_new0(gboolean, clusters->len + 1);
  pair_by_guides(&grouping, state->anchors);
  pair_by_appearance(&grouping);
  attach_loose_pieces(&grouping, 0, grouping.n_first);
  attach_loose_pieces(&grouping, grouping.n_first, clusters->len);
  for (guint i = 0; i < clusters->len; i++)
    if (ib_sets_find(sets, i) == i)
      g_ptr_array_add(links, link_set(state, &grouping, i));
}
