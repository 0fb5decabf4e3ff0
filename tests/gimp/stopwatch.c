/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/stopwatch.h"

#include <glib/gstdio.h>

/* If INBETWEEN_TIMES names a file, this adds a line to it: the microseconds since the last lap, and
 * the stage that they went on. The first lap takes none. benchmark.py sums the lines, and stages.py
 * makes the file a named pipe, to hold the plug-in here. */
void ib_stopwatch_lap(const char *stage) {
  static gint64 last;
  const char *path = g_getenv("INBETWEEN_TIMES");
  FILE *file = path ? g_fopen(path, "a") : NULL;
  if (!file)
    return;
  gint64 now = g_get_monotonic_time();
  fprintf(file, "%" G_GINT64_FORMAT " %s\n", last ? now - last : 0, stage);
  fclose(file);
  last = now;
}
