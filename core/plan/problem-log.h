/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/model/problem.h"
#include "core/model/timing.h"
#include "core/motion/span.h"

/* A problem, with the track and the keys between which it shows. */
typedef struct {
  IbProblem problem; /* its gap leaves the first of those keys */
  const IbTrackArt *track;
  guint last_key; /* the next key, or a later one for a part that passes through keys */
  guint rank;     /* 0 for the worst problem of its match */
} IbTrackProblem;

/* The problems that matching has found in one track. The log keeps them after the matches are
 * dropped. Any number of threads may share it, and the order in which they add to it does not
 * matter. */
typedef struct IbProblemLog IbProblemLog;

/* It borrows both. */
IbProblemLog *ib_problem_log_new(const IbTrackArt *art, const IbTiming *timing);
void ib_problem_log_free(IbProblemLog *log);

/* Whether some frame shows an in-between of the span. */
gboolean ib_problem_log_shows_inbetween(const IbProblemLog *log, IbSpan span);

/* Records the problems (IbProblem, worst first) of a span's match, unless no frame shows an
 * in-between of that span and they would show nowhere else. Adding the same ones again changes
 * nothing. */
void ib_problem_log_add(IbProblemLog *log, IbSpan span, const GArray *problems);

/* Appends them all to an array of IbTrackProblem, span by span and worst first. */
void ib_problem_log_list(IbProblemLog *log, GArray *problems);

/* Appends to an array of IbRect the boxes of the problems that show at a time in milliseconds. Each
 * is the upright bounds, in the frame's pixels, of what `view` shows of the problem's box. */
void ib_problem_log_boxes_at(IbProblemLog *log, double time, IbAffine view, GArray *boxes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbProblemLog, ib_problem_log_free)
