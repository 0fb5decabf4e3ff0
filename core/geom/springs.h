/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* Points tied to each other and to the ground by springs of no length: a sparse least-squares
 * problem, solved by conjugate gradients. */
typedef struct IbSprings IbSprings;

IbSprings *ib_springs_new(guint points);
void ib_springs_free(IbSprings *springs);

/* Draws `a` towards `b` plus `offset`. */
void ib_springs_link(IbSprings *springs, guint a, guint b, IbPoint offset, double stiffness);

/* Draws `a` towards `target`. */
void ib_springs_tie(IbSprings *springs, guint a, IbPoint target, double stiffness);

/* Holds `a` at `target`, whatever pulls on it. */
void ib_springs_fix(IbSprings *springs, guint a, IbPoint target);

/* Where the points come to rest. Those that nothing holds keep near the origin. */
IbPoint *ib_springs_settle(const IbSprings *springs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSprings, ib_springs_free)
