/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/rect.h"

/* A place where the in-betweens of a gap are still doubtful, after every candidate was tried. */

typedef enum {
  IB_PROBLEM_TANGLES, /* an outline crosses itself or collapses, though it does not in the keys */
  IB_PROBLEM_UNLIKE,  /* shapes that look nothing alike melt into each other */
  IB_PROBLEM_APART,   /* strokes that touch in both keys do not between them */
  IB_PROBLEM_NO_PARTNER, /* shapes vanish while others appear, and may be the same things */
  IB_PROBLEM_FADES,      /* paint has no match in the other key */
  IB_PROBLEM_JUMPS,      /* painted keys still show different shapes once they are warped */
  IB_PROBLEM_TEARS,      /* a pose rips painted art, or folds it over */
} IbProblemKind;

typedef struct {
  IbProblemKind kind;
  IbRect box; /* on the canvas, round the shapes in both keys */
  guint gap;  /* of its track; the plan sets this */
} IbProblem;
