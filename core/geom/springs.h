/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/point.h"

/* A sparse linear least-squares problem over points, stated as zero-length springs between them and
 * to fixed targets. It is solved by preconditioned conjugate gradients. */
typedef struct IbSprings IbSprings;

IbSprings *ib_springs_new(guint points);
void ib_springs_free(IbSprings *springs);

/* Pulls point `a` towards point `b` plus `offset`. */
void ib_springs_link(IbSprings *springs, guint a, guint b, IbPoint offset, double stiffness);

/* Pulls point `a` towards `target`. */
void ib_springs_tie(IbSprings *springs, guint a, IbPoint target, double stiffness);

/* Holds `a` at `target`, whatever pulls on it. */
void ib_springs_fix(IbSprings *springs, guint a, IbPoint target);

/* Returns the equilibrium position of each point; free it with g_free(). Points that are not
 * connected to any target stay near the origin. */
IbPoint *ib_springs_settle(const IbSprings *springs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSprings, ib_springs_free)
