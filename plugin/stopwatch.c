/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/stopwatch.h"

void ib_stopwatch_lap(const char *stage) {
  (void)stage;
}
