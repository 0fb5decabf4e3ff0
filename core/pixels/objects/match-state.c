/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/pixels/objects/match-state.h"

/* Points of a guide that say which island it is on. */
#define PROBES 8

/* Pixels. A guide that moves less was not touched. */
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
  IbMatchState *board = g_new(IbMatchState, 1);
  *board = (IbMatchState){.pictures = {pictures[0], pictures[1]},
                          .surface = surface,
                          .taken = g_hash_table_new(NULL, NULL),
                          .ties = g_array_new(FALSE, FALSE, sizeof(IbTie))};
  for (int side = 0; side < 2; side++)
    board->islands[side] = pictures[side] ? ib_islands_find(pictures[side]) : g_ptr_array_new();

  gboolean steers = ib_guide_lines_move(lines);
  for (guint i = 0; steers && i < lines->len; i++) {
    IbTie tie = {.line = lines->pdata[i]};
    for (int side = 0; side < 2; side++)
      tie.islands[side] = find_island(board->islands[side], tie.line, side);
    if (tie.islands[0])
      g_array_append_val(board->ties, tie);
  }
  return board;
}

void ib_match_state_free(IbMatchState *board) {
  g_ptr_array_unref(board->islands[0]);
  g_ptr_array_unref(board->islands[1]);
  g_hash_table_unref(board->taken);
  g_array_unref(board->ties);
  g_free(board);
}

IbObject *ib_match_state_rest(const IbMatchState *board, int side) {
  g_autoptr(IbObject) rest = ib_object_new(board->pictures[side], board->surface);
  for (guint i = 0; i < board->islands[side]->len; i++)
    if (!g_hash_table_contains(board->taken, board->islands[side]->pdata[i]))
      ib_object_add(rest, board->islands[side]->pdata[i]);
  return rest->islands->len > 0 ? g_steal_pointer(&rest) : NULL;
}

gboolean ib_match_state_is_free(const IbMatchState *board, const IbObject *object) {
  for (guint i = 0; i < object->islands->len; i++)
    if (g_hash_table_contains(board->taken, object->islands->pdata[i]))
      return FALSE;
  return TRUE;
}

double ib_match_state_free_mass(const IbMatchState *board, const IbObject *object) {
  double mass = 0;
  for (guint i = 0; i < object->islands->len; i++)
    if (!g_hash_table_contains(board->taken, object->islands->pdata[i]))
      mass += ((IbIsland *)object->islands->pdata[i])->moments.mass;
  return mass;
}

void ib_match_state_take(IbMatchState *board, const IbObject *object) {
  for (guint i = 0; i < object->islands->len; i++)
    g_hash_table_add(board->taken, object->islands->pdata[i]);
}

void ib_match_state_put_back(IbMatchState *board, const IbObject *object) {
  for (guint i = 0; i < object->islands->len; i++)
    g_hash_table_remove(board->taken, object->islands->pdata[i]);
}

gboolean ib_match_state_has_tie(const IbMatchState *board, const IbIsland *island) {
  for (guint i = 0; i < board->ties->len; i++) {
    const IbTie *tie = &g_array_index(board->ties, IbTie, i);
    if (tie->islands[0] == island || tie->islands[1] == island)
      return TRUE;
  }
  return FALSE;
}

gboolean ib_match_state_parts(const IbMatchState *board, IbObject *const objects[2]) {
  for (guint i = 0; i < board->ties->len; i++) {
    const IbTie *tie = &g_array_index(board->ties, IbTie, i);
    if (ib_object_has(objects[0], tie->islands[0]) != ib_object_has(objects[1], tie->islands[1]))
      return TRUE;
  }
  return FALSE;
}

GPtrArray *ib_match_state_lines_on(const IbMatchState *board, const IbObject *object) {
  GPtrArray *lines = g_ptr_array_new();
  for (guint i = 0; i < board->ties->len; i++) {
    const IbTie *tie = &g_array_index(board->ties, IbTie, i);
    if (ib_object_has(object, tie->islands[0]))
      g_ptr_array_add(lines, tie->line);
  }
  return lines;
}
