/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* For the benchmark. If INBETWEEN_TIMES names a file, this adds a line to it: the microseconds
 * since the last lap, and the stage that they went on. The first lap takes none. */
void ib_stopwatch_lap(const char *stage);
