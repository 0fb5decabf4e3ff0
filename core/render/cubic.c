/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/render/cubic.h"

const IbPhase *ib_cubic_phases(void) {
  static IbPhase table[IB_PHASES];
  static gsize ready;
  if (g_once_init_enter(&ready)) {
    for (int i = 0; i < IB_PHASES; i++) {
      float t = (float)i / IB_PHASES, u = 1 - t;
      table[i] = (IbPhase){.taps = {-t * u * u / 2, u + t * u * (1 - 1.5f * t),
                                    t + t * u * (1 - 1.5f * u), -t * t * u / 2}};
      for (int channel = 0; channel < 16; channel++)
        table[i].pairs[channel / 8][channel % 8] = table[i].taps[channel / 4];
    }
    g_once_init_leave(&ready, 1);
  }
  return table;
}
