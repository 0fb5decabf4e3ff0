/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/edit/pairs.h"

/* The share of a gap by which a position stays inside it. */
#define HAIR 1e-4

IbDrawing *ib_take_gap_end(const IbTake *take, guint gap, int side) {
  if (!take->plan)
    return ib_drawing_new();
  double position = ib_take_position(take, ib_work_key(take->work, gap + side)->time);
  return ib_plan_at(take->plan, position - side * HAIR);
}

/* Whether a mark's line runs against its stroke in the second key, given the mark at that key. */
static gboolean is_reversed(const IbMark *mark) {
  const IbLine *line = mark->line, *drawn = mark->to->line;
  if (drawn->closed)
    return ib_line_area(line) * ib_line_area(drawn) < 0;
  return ib_distance(line->points[0], drawn->points[drawn->n - 1]) <
         ib_distance(line->points[0], drawn->points[0]);
}

/* The id of the thread's stroke in a key, or 0. */
static int stroke_in(const IbEdit *edit, guint index, int thread) {
  const IbWorkKey *key = ib_work_key(edit->work, index);
  for (guint p = 0; p < key->paths->len; p++)
    for (guint i = 0; i < ib_work_path(key, p)->strokes->len; i++)
      if (ib_edit_thread(edit, ib_work_stroke(ib_work_path(key, p), i)) == thread)
        return ib_work_stroke(ib_work_path(key, p), i)->id;
  return 0;
}

static void give_both_keys(IbEdit *edit, guint gap, int one, int other) {
  g_autoptr(GArray) threads = g_array_append_vals(ib_ids_new(), (int[]){one, other}, 2);
  for (guint side = 0; side < 2; side++)
    ib_edit_complete_key(edit, ib_work_key(edit->work, gap + side), threads);
}

void ib_edit_pair(IbEdit *edit, guint gap, int from, int to) {
  give_both_keys(edit, gap, from, to);
  IbWorkPair pair = {.from = stroke_in(edit, gap, from), .to = stroke_in(edit, gap + 1, to)};
  IbWorkPair others = {.from = stroke_in(edit, gap, to), .to = stroke_in(edit, gap + 1, from)};
  if (from != to && others.from && others.to)
    ib_work_force_pair(edit->work, others);
  ib_work_force_pair(edit->work, pair);
}

void ib_edit_flip_pair(IbEdit *edit, guint gap, int thread) {
  g_autoptr(IbDrawing) arrival = ib_take_gap_end(edit->take, gap, 1);
  give_both_keys(edit, gap, thread, thread);
  IbWorkPair pair = {stroke_in(edit, gap, thread), stroke_in(edit, gap + 1, thread),
                     IB_DIRECTION_REVERSED};
  for (guint i = 0; i < arrival->marks->len; i++) {
    const IbMark *mark = ib_drawing_mark(arrival, i);
    const IbWorkStroke *to = ib_take_stroke(edit->take, mark->to);
    if (to && to->id == pair.to && is_reversed(mark))
      pair.direction = IB_DIRECTION_SAME;
  }
  if (pair.from && pair.to)
    ib_work_force_pair(edit->work, pair);
}
