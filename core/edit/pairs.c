/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/pairs.h"

/* The end of a gap is sampled this many milliseconds early, so as not to sample the next gap. */
#define END_MARGIN 1e-2

IbDrawing *ib_prepared_gap_end(const IbPreparedScene *prepared, guint gap, int side) {
  if (!prepared->plan)
    return ib_drawing_new();
  return ib_plan_track_at(prepared->plan, prepared->scene->active->id,
                          ib_scene_key(prepared->scene, gap + side)->time - side * END_MARGIN);
}

/* Whether a stroke, as drawn at the end of its gap, runs opposite to the second key's stroke. */
static gboolean is_reversed(const IbDrawnStroke *drawn) {
  const IbLine *line = drawn->line, *keyed = drawn->to->line;
  if (keyed->closed)
    return ib_line_area(line) * ib_line_area(keyed) < 0;
  return ib_distance(line->points[0], keyed->points[keyed->n - 1]) <
         ib_distance(line->points[0], keyed->points[0]);
}

/* The id of the chain's stroke in a key, or 0. */
static int stroke_in(const IbEdit *edit, guint index, int chain) {
  const IbKey *key = ib_scene_key(edit->scene, index);
  for (guint p = 0; p < key->paths->len; p++)
    for (guint i = 0; i < ib_key_path(key, p)->strokes->len; i++)
      if (ib_edit_stroke_chain(edit, ib_path_stroke(ib_key_path(key, p), i)) == chain)
        return ib_path_stroke(ib_key_path(key, p), i)->id;
  return 0;
}

static void give_both_keys(IbEdit *edit, guint gap, int one, int other) {
  g_autoptr(GArray) chains = g_array_append_vals(ib_ids_new(), (int[]){one, other}, 2);
  for (guint side = 0; side < 2; side++)
    ib_edit_complete_key(edit, ib_scene_key(edit->scene, gap + side), chains);
}

void ib_edit_pair(IbEdit *edit, guint gap, int from, int to) {
  give_both_keys(edit, gap, from, to);
  IbStrokePair pair = {.from = stroke_in(edit, gap, from), .to = stroke_in(edit, gap + 1, to)};
  IbStrokePair others = {.from = stroke_in(edit, gap, to), .to = stroke_in(edit, gap + 1, from)};
  if (from != to && others.from && others.to)
    ib_scene_force_pair(edit->scene, others);
  ib_scene_force_pair(edit->scene, pair);
}

void ib_edit_flip_pair(IbEdit *edit, guint gap, int chain) {
  g_autoptr(IbDrawing) arrival = ib_prepared_gap_end(edit->prepared, gap, 1);
  give_both_keys(edit, gap, chain, chain);
  IbStrokePair pair = {stroke_in(edit, gap, chain), stroke_in(edit, gap + 1, chain),
                       IB_DIRECTION_REVERSED};
  for (guint i = 0; i < arrival->strokes->len; i++) {
    const IbDrawnStroke *drawn = ib_drawing_stroke(arrival, i);
    const IbKeyStroke *to = ib_prepared_stroke(edit->prepared, drawn->to);
    if (to && to->id == pair.to && is_reversed(drawn))
      pair.direction = IB_DIRECTION_SAME;
  }
  if (pair.from && pair.to)
    ib_scene_force_pair(edit->scene, pair);
}
