/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* Marks the end of a stage of a run. In the plug-in it does nothing. The tests link a second
 * program from the same objects, with tests/gimp/stopwatch.c in place of ours, to time and pause
 * runs. */
void ib_stopwatch_lap(const char *stage);
