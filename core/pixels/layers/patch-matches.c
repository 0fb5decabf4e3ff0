/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/layers/patch-matches.h"

#include "core/pixels/edges/edge-patch.h"

/* A channel counts as no further off than this, of 255, since part of a patch may be hidden. */
#define MAX_DIFFERENCE 60

/* The most edgels of the second picture that are compared, and the matches that each query gets. */
#define TARGETS 3000
#define MATCHES 3

/* Two matches of one edgel are at least this many pixels apart. */
#define MATCH_SPACING 4

typedef struct {
  float difference;
  const IbEdgel *edgel; /* NULL for none */
  gboolean is_flipped;
} Match;

/* Keeps `best` in order. The match takes the place of one that is near it, or else of the worst. */
static void keep_if_good(Match best[MATCHES], Match match) {
  int place = 0;
  while (place < MATCHES - 1 && best[place].edgel &&
         ib_distance(best[place].edgel->at, match.edgel->at) >= MATCH_SPACING)
    place++;
  if (match.difference >= best[place].difference)
    return;
  for (; place > 0 && match.difference < best[place - 1].difference; place--)
    best[place] = best[place - 1];
  best[place] = match;
}

/* Some of the second picture's edgels, and their patches. */
typedef struct {
  const IbEdgeMap *map;
  GArray *indices; /* guint */
  IbEdgePatch *patches;
} Targets;

static const IbEdgel *target_at(const Targets *targets, guint index) {
  return ib_edgel(targets->map, g_array_index(targets->indices, guint, index));
}

static void search(const Targets *targets, const IbEdgel *edgel, const IbEdgePatch patches[2],
                   Match best[MATCHES]) {
  for (int k = 0; k < MATCHES; k++)
    best[k] = (Match){.difference = G_MAXFLOAT};
  for (guint i = 0; i < targets->indices->len; i++)
    for (int is_flipped = FALSE; is_flipped <= TRUE; is_flipped++) {
      Match match = {
          ib_edge_patch_difference(&patches[is_flipped], &targets->patches[i], 0, MAX_DIFFERENCE),
          target_at(targets, i), is_flipped};
      if (match.difference < best[MATCHES - 1].difference &&
          ib_edgels_likeness(edgel, match.edgel, is_flipped) > 0)
        keep_if_good(best, match);
    }
}

GArray *ib_patch_matches_find(IbEdgeMap *const maps[2], guint n, float radius, float zoom) {
  g_autoptr(GArray) queries = ib_edge_map_sample(maps[0], n);
  g_autoptr(GArray) indices = ib_edge_map_sample(maps[1], TARGETS);
  g_autofree IbEdgePatch *patches = g_new(IbEdgePatch, indices->len);
  Targets targets = {maps[1], indices, patches};
  for (guint i = 0; i < indices->len; i++) {
    const IbEdgel *edgel = target_at(&targets, i);
    patches[i] =
        ib_edge_patch_at(maps[1]->colors, edgel->at, ib_scale(edgel->normal, zoom * radius));
  }

  GArray *matches = g_array_new(FALSE, FALSE, sizeof(IbPatchMatch));
  for (guint q = 0; q < queries->len; q++) {
    guint i = g_array_index(queries, guint, q);
    const IbEdgel *edgel = ib_edgel(maps[0], i);
    IbEdgePatch own[] = {
        ib_edge_patch_at(maps[0]->colors, edgel->at, ib_scale(edgel->normal, radius)),
        ib_edge_patch_at(maps[0]->colors, edgel->at, ib_scale(edgel->normal, -radius))};
    Match best[MATCHES];
    search(&targets, edgel, own, best);
    for (const Match *match = best; match < best + MATCHES && match->edgel; match++) {
      IbPoint turn =
          ib_scale(ib_div(match->edgel->normal, edgel->normal), match->is_flipped ? -zoom : zoom);
      IbPatchMatch found = {i, ib_similarity_through(turn, edgel->at, match->edgel->at)};
      g_array_append_val(matches, found);
    }
  }
  return matches;
}
