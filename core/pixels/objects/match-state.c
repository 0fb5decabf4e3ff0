/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/match-state.h"

/* The number of points of a guide that are used to find its nearest island. */
#define PROBES 8

/* A guide that moves less than this many pixels was not edited. */
#define UNMOVED 0.05f

gboolean ib_guide_lines_move(const GPtrArray *lines) {
  for (guint i = 0; i < lines->len; i++) {
    const IbGuideLine *line = lines->pdata[i];
    for (const IbGuide *g = (IbGuide *)line->data; g < (IbGuide *)line->data + line->len; g++)
      if (ib_distance(g->from, g->to) > UNMOVED)
        return TRUE;
  }
  return FALSE;
}

static IbIsland *find_island(const GPtrArray *islands, const IbGuideLine *line, int side) {
  IbIsland *nearest = NULL;
  float least = G_MAXFLOAT;
  for (guint i = 0; i < islands->len; i++) {
    float sum = 0;
    for (guint probe = 0; probe < PROBES && sum < least; probe++) {
      IbGuide guide = g_array_index(line, IbGuide, (2 * probe + 1) * line->len / (2 * PROBES));
      sum += ib_island_distance(islands->pdata[i], side ? guide.to : guide.from);
    }
    if (sum < least) {
      least = sum;
      nearest = islands->pdata[i];
    }
  }
  return nearest;
}

IbMatchState *ib_match_state_new(IbPixels *const pictures[2], IbSurface surface,
                                 const GPtrArray *lines) {
  IbMatchState *state = g_new(IbMatchState, 1);
  *state = (IbMatchState){.pictures = {pictures[0], pictures[1]},
                          .surface = surface,
                          .taken = g_hash_table_new(NULL, NULL),
                          .anchors = g_array_new(FALSE, FALSE, sizeof(IbGuideAnchor))};
  for (int side = 0; side < 2; side++)
    state->islands[side] = pictures[side] ? ib_islands_find(pictures[side]) : g_ptr_array_new();

  gboolean guides_move = ib_guide_lines_move(lines);
  for (guint i = 0; guides_move && i < lines->len; i++) {
    IbGuideAnchor anchor = {.line = lines->pdata[i]};
    for (int side = 0; side < 2; side++)
      anchor.islands[side] = find_island(state->islands[side], anchor.line, side);
    if (anchor.islands[0])
      g_array_append_val(state->anchors, anchor);
  }
  return state;
}

void ib_match_state_free(IbMatchState *state) {
  g_ptr_array_unref(state->islands[0]);
  g_ptr_array_unref(state->islands[1]);
  g_hash_table_unref(state->taken);
  g_array_unref(state->anchors);
  g_free(state);
}

IbObject *ib_match_state_unmatched(const IbMatchState *state, int side) {
  g_autoptr(IbObject) unmatched = ib_object_new(state->pictures[side], state->surface);
  for (guint i = 0; i < state->islands[side]->len; i++)
    if (!g_hash_table_contains(state->taken, state->islands[side]->pdata[i]))
      ib_object_add(unmatched, state->islands[side]->pdata[i]);
  return unmatched->islands->len > 0 ? g_steal_pointer(&unmatched) : NULL;
}

gboolean ib_match_state_is_free(const IbMatchState *state, const IbObject *object) {
  for (guint i = 0; i < object->islands->len; i++)
    if (g_hash_table_contains(state->taken, object->islands->pdata[i]))
      return FALSE;
  return TRUE;
}

double ib_match_state_free_mass(const IbMatchState *state, const IbObject *object) {
  double mass = 0;
  for (guint i = 0; i < object->islands->len; i++)
    if (!g_hash_table_contains(state->taken, object->islands->pdata[i]))
      mass += ((IbIsland *)object->islands->pdata[i])->moments.mass;
  return mass;
}

void ib_match_state_take(IbMatchState *state, const IbObject *object) {
  for (guint i = 0; i < object->islands->len; i++)
    g_hash_table_add(state->taken, object->islands->pdata[i]);
}

void ib_match_state_release(IbMatchState *state, const IbObject *object) {
  for (guint i = 0; i < object->islands->len; i++)
    g_hash_table_remove(state->taken, object->islands->pdata[i]);
}

gboolean ib_match_state_has_guide(const IbMatchState *state, const IbIsland *island) {
  for (guint i = 0; i < state->anchors->len; i++) {
    const IbGuideAnchor *anchor = &g_array_index(state->anchors, IbGuideAnchor, i);
    if (anchor->islands[0] == island || anchor->islands[1] == island)
      return TRUE;
  }
  return FALSE;
}

gboolean ib_match_state_guides_forbid(const IbMatchState *state, IbObject *const objects[2]) {
  for (guint i = 0; i < state->anchors->len; i++) {
    const IbGuideAnchor *anchor = &g_array_index(state->anchors, IbGuideAnchor, i);
    if (ib_object_has(objects[0], anchor->islands[0]) !=
        ib_object_has(objects[1], anchor->islands[1]))
      return TRUE;
  }
  return FALSE;
}

GPtrArray *ib_match_state_lines_on(const IbMatchState *state, const IbObject *object) {
  GPtrArray *lines = g_ptr_array_new();
  for (guint i = 0; i < state->anchors->len; i++) {
    const IbGuideAnchor *anchor = &g_array_index(state->anchors, IbGuideAnchor, i);
    if (ib_object_has(object, anchor->islands[0]))
      g_ptr_array_add(lines, anchor->line);
  }
  return lines;
}
