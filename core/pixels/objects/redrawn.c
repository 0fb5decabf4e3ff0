/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/redrawn.h"

#include "core/geom/assignment.h"
#include "core/geom/sets.h"
#include "core/pixels/objects/clusters.h"
#include "core/pixels/objects/intent.h"

/* What two things gain by being partners, and what they lose by: black against white, a factor of e
 * in mass, and crossing the canvas. */
#define PAIR_GAIN 3
#define COLOR_COST 4
#define MASS_COST 0.8f
#define CROSSING_COST 2

/* A thing with no partner is a loose piece of one that is within this share of its size. */
#define LOOSE_PIECE 0.5f

/* Things of both sides in one list, and the sets of them that go together. */
typedef struct {
  GPtrArray *things; /* IbObject */
  guint seconds;     /* where those of the second side start */
  guint *sets;
  gboolean *is_paired;
} Grouping;

static IbObject *thing_at(const Grouping *grouping, guint index) {
  return grouping->things->pdata[index];
}

static void pair_up(Grouping *grouping, guint first, guint second) {
  ib_sets_join(grouping->sets, first, second);
  grouping->is_paired[first] = grouping->is_paired[second] = TRUE;
}

static void pair_by_guides(Grouping *grouping, const GArray *ties) {
  for (const IbTie *tie = (IbTie *)ties->data; tie < (IbTie *)ties->data + ties->len; tie++)
    for (guint i = 0; i < grouping->seconds; i++)
      for (guint j = grouping->seconds;
           j < grouping->things->len && ib_object_has(thing_at(grouping, i), tie->islands[0]); j++)
        if (ib_object_has(thing_at(grouping, j), tie->islands[1]))
          pair_up(grouping, i, j);
}

static float gain_of(const IbObject *a, const IbObject *b) {
  float way = ib_distance(ib_moments_centre(&a->moments), ib_moments_centre(&b->moments)) /
              hypotf(a->surface.canvas.width, a->surface.canvas.height);
  return PAIR_GAIN - CROSSING_COST * MIN(way * way, 1) -
         MASS_COST * fabs(log(a->moments.mass / b->moments.mass)) -
         COLOR_COST *
             ib_color_distance(ib_moments_color(&a->moments), ib_moments_color(&b->moments));
}

/* The heaviest of each side may always pair, as they may be one drawing recoloured and shrunk. */
static void pair_by_looks(Grouping *grouping) {
  g_autoptr(GArray) offers = g_array_new(FALSE, FALSE, sizeof(IbCandidate));
  for (guint i = 0; i < grouping->seconds; i++)
    for (guint j = grouping->seconds; j < grouping->things->len; j++) {
      IbCandidate offer = {i, j, gain_of(thing_at(grouping, i), thing_at(grouping, j))};
      if (i == 0 && j == grouping->seconds)
        offer.gain = MAX(offer.gain, 0.01f);
      if (offer.gain > 0 && !grouping->is_paired[i] && !grouping->is_paired[j])
        g_array_append_val(offers, offer);
    }
  g_autofree int *chosen =
      ib_assign(grouping->seconds, grouping->things->len, (IbCandidate *)offers->data, offers->len);
  for (guint i = 0; i < grouping->seconds; i++)
    if (chosen[i] >= 0)
      pair_up(grouping, i, g_array_index(offers, IbCandidate, chosen[i]).column);
}

static void attach_loose_pieces(Grouping *grouping, guint first, guint end) {
  for (guint piece = first; piece < end; piece++) {
    guint owner = piece;
    float least = LOOSE_PIECE;
    for (guint i = first; i < end && !grouping->is_paired[piece]; i++) {
      IbRect rect = thing_at(grouping, i)->rect;
      float gap = ib_rect_gap(rect, thing_at(grouping, piece)->rect) / MAX(rect.width, rect.height);
      if (grouping->is_paired[i] && gap < least) {
        least = gap;
        owner = i;
      }
    }
    ib_sets_join(grouping->sets, owner, piece);
  }
}

static IbLink *link_set(const IbMatchState *board, const Grouping *grouping, guint set) {
  IbObject *objects[2] = {0};
  for (guint i = set; i < grouping->things->len; i++) {
    int side = i >= grouping->seconds;
    if (ib_sets_find(grouping->sets, i) != set)
      continue;
    if (!objects[side])
      objects[side] = ib_object_new(board->pictures[side], board->surface);
    ib_object_absorb(objects[side], thing_at(grouping, i));
  }
  g_autoptr(IbObject) first = objects[0];
  g_autoptr(IbObject) second = objects[1];
  if (!first || !second)
    return ib_link_new_fade(objects);

  /* Parts were tried as copies only if their colours were alike, and while there was time. */
  IbCopy copy;
  gboolean is_whole = first->islands->len == board->islands[0]->len &&
                      second->islands->len == board->islands[1]->len;
  if (!is_whole && ib_copy_find_meant(board, objects, &copy))
    return ib_link_new_copy(objects, &copy);
  g_autoptr(GPtrArray) lines = ib_match_state_lines_on(board, first);
  return ib_link_new_flow(objects, lines);
}

void ib_link_redrawn(const IbMatchState *board, GPtrArray *links) {
  g_autoptr(GPtrArray) things = g_ptr_array_new_with_free_func((GDestroyNotify)ib_object_free);
  Grouping grouping = {.things = things};
  for (int side = 0; side < 2; side++) {
    g_autoptr(IbObject) rest = ib_match_state_rest(board, side);
    grouping.seconds = things->len;
    if (rest)
      g_ptr_array_extend_and_steal(things, ib_clusters_apart(rest));
  }
  g_autofree guint *sets = grouping.sets = ib_sets_new(things->len);
  g_autofree gboolean *is_paired = grouping.is_paired = g_new0(gboolean, things->len + 1);
  pair_by_guides(&grouping, board->ties);
  pair_by_looks(&grouping);
  attach_loose_pieces(&grouping, 0, grouping.seconds);
  attach_loose_pieces(&grouping, grouping.seconds, things->len);
  for (guint i = 0; i < things->len; i++)
    if (ib_sets_find(sets, i) == i)
      g_ptr_array_add(links, link_set(board, &grouping, i));
}
