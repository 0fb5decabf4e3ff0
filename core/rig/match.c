/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/rig/match.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/geom/assignment.h"

/* Costs are in radians of rotation. Pairing chains of the same index gains this, as a tie-break. */
#define SAME_ORDER_GAIN 0.2f

/* The order has plainly changed if another halves the misfit of all chains, and lowers one's by
 * this much. A misfit is a share of a bone's length. */
#define PLAINLY 0.25f

/* The costs of being attached differently, and of a bone being twice as long. */
#define TOPOLOGY_COST 2
#define DOUBLE_LENGTH_COST 1.4f

/* This exceeds any cost, so that every chain that can be matched is. */
#define BASE_GAIN 1000

static const IbBoneLink *first_link(const IbSkeleton *skeleton, guint chain) {
  return &skeleton->links[skeleton->first_bone[chain]];
}

/* Whether two chains have the same number of bones, depth in the hierarchy, and children on each
 * bone. */
static gboolean same_topology(const IbSkeleton *a, guint i, const IbSkeleton *b, guint j) {
  guint size = ib_skeleton_chain_size(a, i);
  if (size != ib_skeleton_chain_size(b, j) || first_link(a, i)->level != first_link(b, j)->level)
    return FALSE;
  for (guint k = 0; k < size; k++)
    if (first_link(a, i)[k].children != first_link(b, j)[k].children)
      return FALSE;
  return TRUE;
}

static float own_angle(const IbSkeleton *skeleton, guint bone, gboolean from_parent) {
  const IbBone *bones = skeleton->bones;
  return ib_angle(ib_bone_vector(&bones[bone])) -
         (from_parent ? ib_angle(ib_bone_vector(&bones[bones[bone].parent])) : 0);
}

/* A bone counts for less the further out it is, since hands move more than shoulders. */
static float chain_cost(const IbSkeleton *a, guint i, const IbSkeleton *b, guint j, float size) {
  float cost = 0, total = 0, weight = 1;
  for (guint k = 0; k < ib_skeleton_chain_size(a, i); k++) {
    guint first = a->first_bone[i] + k, second = b->first_bone[j] + k;
    gboolean from_parent = a->links[first].parent >= 0 && b->links[second].parent >= 0;
    float turn =
        ib_angle_near(own_angle(b, second, from_parent) - own_angle(a, first, from_parent), 0);
    float resize = log2f(ib_bone_length(&b->bones[second]) / ib_bone_length(&a->bones[first]));
    cost += weight * (fabsf(turn) + DOUBLE_LENGTH_COST * fabsf(resize));
    total += weight;
    weight /= 2;
  }
  float apart = ib_distance(a->bones[a->first_bone[i]].head, b->bones[b->first_bone[j]].head);
  return cost / total + 2 * apart / (apart + size) +
         (same_topology(a, i, b, j) ? 0 : TOPOLOGY_COST);
}

static float size_of(const IbSkeleton *skeleton) {
  float longest = 0;
  for (guint i = 0; i < skeleton->n; i++)
    longest = MAX(longest, ib_bone_length(&skeleton->bones[i]));
  return 2 * longest;
}

static int *assign_chains(const IbSkeleton *known, const IbSkeleton *other, GArray *candidates) {
  guint n = ib_skeleton_chains(known);
  float size = size_of(known);
  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < n; j++)
      if (ib_skeleton_chain_size(known, i) == ib_skeleton_chain_size(other, j)) {
        IbCandidate candidate = {i, j,
                                 BASE_GAIN - chain_cost(known, i, other, j, size) +
                                     (i == j ? SAME_ORDER_GAIN : 0)};
        g_array_append_val(candidates, candidate);
      }
  return ib_assign(n, n, (IbCandidate *)candidates->data, candidates->len);
}

static void report_unmatched_chain(const IbSkeleton *known, guint wanted, const IbSkeleton *other,
                                   const gboolean *taken, GError **error) {
  guint unmatched = 0;
  while (taken[unmatched])
    unmatched++;
  IbPoint start = other->bones[other->first_bone[unmatched]].head;
  ib_fail(error, IB_ERROR_INPUT,
          _("The path “%s” does not fit the skeleton of “%s”: its chain that starts at %.0f, %.0f "
            "has %u anchors, where the skeleton has %u. Copy the skeleton's path, and only move "
            "its anchors."),
          other->path->item.name, known->path->item.name, start.x, start.y,
          ib_skeleton_chain_size(other, unmatched) + 1, ib_skeleton_chain_size(known, wanted) + 1);
}

static float total_length(const IbSkeleton *skeleton) {
  float total = 0;
  for (guint i = 0; i < skeleton->n; i++)
    total += ib_bone_length(&skeleton->bones[i]);
  return total;
}

static IbPoint start_of(const IbSkeleton *skeleton, guint chain) {
  return skeleton->bones[skeleton->first_bone[chain]].head;
}

/* How badly a chain fits its partner in what no pose changes much: the lengths of its bones, and
 * how far its start is from those of the others. Neither depends on the figure's size or side. */
static float misfit_of(const IbSkeleton *known, const IbSkeleton *other, const guint *chains,
                       guint chain, float zoom) {
  guint size = ib_skeleton_chain_size(known, chain), n = ib_skeleton_chains(known);
  float length = 0, resized = 0, moved = 0;
  for (guint k = 0; k < size; k++) {
    float own = ib_bone_length(&known->bones[known->first_bone[chain] + k]);
    length += own;
    resized +=
        fabsf(ib_bone_length(&other->bones[other->first_bone[chains[chain]] + k]) / zoom - own);
  }
  for (guint i = 0; i < n; i++)
    moved += fabsf(ib_distance(start_of(other, chains[chain]), start_of(other, chains[i])) / zoom -
                   ib_distance(start_of(known, chain), start_of(known, i)));
  return (resized / size + moved / MAX(n - 1, 1)) / (length / size);
}

/* Replaces the `chains` that were paired by nearness with the path's own order, unless they fit
 * plainly better. */
static void prefer_order(const IbSkeleton *known, const IbSkeleton *other, guint *chains) {
  guint n = ib_skeleton_chains(known);
  g_autofree guint *order = g_new(guint, n);
  for (guint i = 0; i < n; i++) {
    order[i] = i;
    if (ib_skeleton_chain_size(known, i) != ib_skeleton_chain_size(other, i))
      return;
  }
  float zoom = total_length(other) / total_length(known), sums[2] = {0, 0}, gain = 0;
  for (guint i = 0; i < n; i++) {
    float in_order = misfit_of(known, other, order, i, zoom),
          by_nearness = misfit_of(known, other, chains, i, zoom);
    gain = MAX(gain, in_order - by_nearness);
    sums[0] += in_order;
    sums[1] += by_nearness;
  }
  if (gain < PLAINLY || sums[0] < 2 * sums[1])
    memcpy(chains, order, n * sizeof *order);
}

guint *ib_match_chains(const IbSkeleton *known, const IbSkeleton *other, GError **error) {
  guint n = ib_skeleton_chains(known);
  if (ib_skeleton_chains(other) != n) {
    ib_fail(error, IB_ERROR_INPUT,
            _("The path “%s” does not fit the skeleton of “%s”: its number of chains is %u, where "
              "the skeleton has %u. Copy the skeleton's path, and only move its anchors."),
            other->path->item.name, known->path->item.name, ib_skeleton_chains(other), n);
    return NULL;
  }

  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(IbCandidate));
  g_autofree int *chosen = assign_chains(known, other, candidates);
  g_autofree guint *chains = g_new0(guint, n);
  g_autofree gboolean *taken = g_new0(gboolean, n);
  for (guint i = 0; i < n; i++)
    if (chosen[i] >= 0) {
      chains[i] = g_array_index(candidates, IbCandidate, chosen[i]).column;
      taken[chains[i]] = TRUE;
    }
  for (guint i = 0; i < n; i++)
    if (chosen[i] < 0) {
      report_unmatched_chain(known, i, other, taken, error);
      return NULL;
    }
  prefer_order(known, other, chains);
  return g_steal_pointer(&chains);
}
