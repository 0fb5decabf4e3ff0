/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/plan/problem-log.h"

#include "core/motion/moment.h"

struct IbProblemLog {
  const IbTrackArt *art;
  const IbTiming *timing;
  GMutex lock;
  GArray *problems; /* IbTrackProblem, in the order of compare(); under the lock */
};

IbProblemLog *ib_problem_log_new(const IbTrackArt *art, const IbTiming *timing) {
  IbProblemLog *log = g_new(IbProblemLog, 1);
  *log = (IbProblemLog){art, timing, .problems = g_array_new(FALSE, FALSE, sizeof(IbTrackProblem))};
  g_mutex_init(&log->lock);
  return log;
}

void ib_problem_log_free(IbProblemLog *log) {
  g_mutex_clear(&log->lock);
  g_array_unref(log->problems);
  g_free(log);
}

/* A pose is drawn by the bones on a key's own frame too. */
static gboolean shows_on_keys(const IbProblem *problem) {
  return problem->kind == IB_PROBLEM_TEARS;
}

/* A span that holds stays at its first key, and an insert covers the in-between on its frame. */
static gboolean shows_inbetween(const IbTrackArt *art, IbSpan span, const IbMoment *moment) {
  if (!ib_span_covers(span, moment->gap) ||
      (ib_moment_is_key(moment) && ib_key_art_is_insert(ib_moment_nearer_key(moment))))
    return FALSE;
  float t = ib_moment_within(art, moment, span);
  return t != 0 && t != 1;
}

gboolean ib_problem_log_shows_inbetween(const IbProblemLog *log, IbSpan span) {
  for (guint i = 0; i < log->timing->frames->len; i++) {
    IbTrackTime time = ib_track_time(&log->art->clock, ib_timing_frame(log->timing, i)->time);
    IbMoment moment = ib_moment_at(log->art, time.time);
    if (time.shows && shows_inbetween(log->art, span, &moment))
      return TRUE;
  }
  return FALSE;
}

/* Orders by span and then by rank. The kind and the box settle ties between two matches of one
 * span, so that the order does not depend on which thread finished first. */
static int compare(const IbTrackProblem *a, const IbTrackProblem *b) {
  const IbProblem *p = &a->problem, *q = &b->problem;
  const gint64 fields[][2] = {{p->gap, q->gap},
                              {a->last_key, b->last_key},
                              {a->rank, b->rank},
                              {p->kind, q->kind},
                              {p->box.y, q->box.y},
                              {p->box.x, q->box.x},
                              {p->box.width, q->box.width},
                              {p->box.height, q->box.height}};
  for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
    if (fields[i][0] != fields[i][1])
      return fields[i][0] < fields[i][1] ? -1 : 1;
  return 0;
}

static void insert_once(GArray *sorted, IbTrackProblem problem) {
  const IbTrackProblem *all = (IbTrackProblem *)sorted->data;
  guint place = sorted->len;
  while (place > 0 && compare(&all[place - 1], &problem) > 0)
    place--;
  if (place == 0 || compare(&all[place - 1], &problem) != 0)
    g_array_insert_val(sorted, place, problem);
}

void ib_problem_log_add(IbProblemLog *log, IbSpan span, const GArray *problems) {
  if (problems->len == 0 || (!shows_on_keys(&g_array_index(problems, IbProblem, 0)) &&
                             !ib_problem_log_shows_inbetween(log, span)))
    return;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&log->lock);
  for (guint i = 0; i < problems->len; i++) {
    IbTrackProblem found = {g_array_index(problems, IbProblem, i), log->art, span.last, i};
    found.problem.gap = span.first;
    insert_once(log->problems, found);
  }
}

void ib_problem_log_list(IbProblemLog *log, GArray *problems) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&log->lock);
  g_array_append_vals(problems, log->problems->data, log->problems->len);
}

void ib_problem_log_boxes_at(IbProblemLog *log, double time, IbAffine view, GArray *boxes) {
  IbMoment moment = ib_moment_in_scene(log->art, time);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&log->lock);
  for (guint i = 0; i < log->problems->len; i++) {
    const IbTrackProblem *found = &g_array_index(log->problems, IbTrackProblem, i);
    IbSpan span = {found->problem.gap, found->last_key};
    gboolean is_on_key = shows_on_keys(&found->problem) && ib_moment_is_key(&moment) &&
                         ib_moment_nearer_key(&moment) == ib_art_key_at(log->art, span.last);
    if (!is_on_key && !shows_inbetween(log->art, span, &moment))
      continue;
    IbRect box = ib_rect_intersect(ib_affine_bounds(view, found->problem.box, 0),
                                   log->art->snapshot->canvas);
    if (!ib_rect_is_empty(box))
      g_array_append_val(boxes, box);
  }
}
