/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define IB_MOST_UNKNOWNS 6

/* The normal equations of a small least-squares problem. Set `n`, and start the rest from zeros. */
typedef struct {
  int n;
  double products[IB_MOST_UNKNOWNS][IB_MOST_UNKNOWNS]; /* only the lower triangle is read */
} IbEquations;

/* Replaces the right-hand side in `values` by the solution. `damping` times the mean of the
 * diagonal is added to the diagonal, so that an unconstrained unknown comes out as 0. */
void ib_equations_solve(const IbEquations *equations, double damping, double *values);
