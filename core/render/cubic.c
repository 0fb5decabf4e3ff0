/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/cubic.h"

static IbPhase phase_of(float a, float b, float c, float d) {
  IbPhase phase = {.taps = {a, b, c, d}};
  for (int channel = 0; channel < 16; channel++)
    phase.pairs[channel / 8][channel % 8] = phase.taps[channel / 4];
  return phase;
}

const IbPhase *ib_phases(gboolean nearest) {
  static IbPhase tables[2][IB_PHASES];
  static gsize ready;
  if (g_once_init_enter(&ready)) {
    for (int i = 0; i < IB_PHASES; i++) {
      float t = (float)i / IB_PHASES, u = 1 - t;
      tables[FALSE][i] = phase_of(-t * u * u / 2, u + t * u * (1 - 1.5f * t),
                                  t + t * u * (1 - 1.5f * u), -t * t * u / 2);
      tables[TRUE][i] = phase_of(0, t < 0.5f, t >= 0.5f, 0);
    }
    g_once_init_leave(&ready, 1);
  }
  return tables[nearest != FALSE];
}
