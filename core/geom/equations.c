/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/geom/equations.h"

#include <math.h>

/* Cholesky factorisation with forward substitution, and then back substitution. */
void ib_equations_solve(const IbEquations *equations, double damping, double *values) {
  int n = equations->n;
  double lower[IB_MOST_UNKNOWNS][IB_MOST_UNKNOWNS] = {{0}}, ridge = 1e-12;
  for (int i = 0; i < n; i++)
    ridge += damping * equations->products[i][i] / n;

  for (int i = 0; i < n; i++) {
    for (int j = 0; j <= i; j++) {
      double rest = equations->products[i][j];
      for (int k = 0; k < j; k++)
        rest -= lower[i][k] * lower[j][k];
      lower[i][j] = j < i ? rest / lower[j][j] : sqrt(MAX(rest, 0) + ridge);
    }
    for (int k = 0; k < i; k++)
      values[i] -= lower[i][k] * values[k];
    values[i] /= lower[i][i];
  }
  for (int i = n; i-- > 0;) {
    for (int k = i + 1; k < n; k++)
      values[i] -= lower[k][i] * values[k];
    values[i] /= lower[i][i];
  }
}
