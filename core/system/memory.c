/* SPDX-License-Identifier: GPL-3.0-or-later */

#define _POSIX_C_SOURCE 200809L

#include "core/system/memory.h"

#if defined(__linux__)

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#define UNKNOWN G_MAXUINT64

/* The share of the system's free memory that is left to GIMP and other programs. */
#define SPARED 0.1

/* The number after `label` at the start of a line, in bytes; UNKNOWN if there is none. This uses
 * stdio, which unlike GLib returns an error when it has no memory. */
static guint64 read_size(const char *path, const char *label) {
  FILE *file = fopen(path, "r");
  guint64 size = UNKNOWN;
  for (char line[128]; file && size == UNKNOWN && fgets(line, sizeof line, file);) {
    if (!g_str_has_prefix(line, label))
      continue;
    char *start = line + strlen(label), *end;
    guint64 number = g_ascii_strtoull(start, &end, 10);
    if (end > start)
      size = g_str_has_prefix(end, " kB") ? number * 1024 : number;
  }
  if (file)
    fclose(file);
  return size;
}

static guint64 left_of(guint64 limit, guint64 used) {
  return limit == UNKNOWN || used == UNKNOWN ? UNKNOWN : limit - MIN(used, limit);
}

static guint64 free_in_system(void) {
  guint64 memory = read_size("/proc/meminfo", "MemAvailable:"),
          swap = read_size("/proc/meminfo", "SwapFree:"),
          container = left_of(read_size("/sys/fs/cgroup/memory.max", ""),
                              read_size("/sys/fs/cgroup/memory.stat", "anon "));
  if (memory == UNKNOWN || swap == UNKNOWN)
    return UNKNOWN;
  return (guint64)((1 - SPARED) * (double)MIN(memory + swap, container));
}

static guint64 left_under_limit(int resource, const char *used_label) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
    return UNKNOWN;
  return left_of(limit.rlim_cur, read_size("/proc/self/status", used_label));
}

guint64 ib_memory_available(void) {
  guint64 system = free_in_system(), space = left_under_limit(RLIMIT_AS, "VmSize:"),
          data = left_under_limit(RLIMIT_DATA, "VmData:");
  return MIN(system, MIN(space, data));
}

void ib_memory_limit_to_available(void) {
  /* A limit that someone else has set is never raised. */
  static rlim_t ours, theirs;
  struct rlimit limit;
  guint64 used = read_size("/proc/self/status", "VmData:"), spare = free_in_system();
  if (used == UNKNOWN || spare == UNKNOWN || getrlimit(RLIMIT_DATA, &limit) != 0)
    return;
  if (limit.rlim_cur != ours)
    theirs = limit.rlim_cur;
  ours = limit.rlim_cur = MIN(used + spare, theirs);
  setrlimit(RLIMIT_DATA, &limit);
}

#else

#ifdef G_OS_WIN32
#include <windows.h>
#endif

guint64 ib_memory_available(void) {
#ifdef G_OS_WIN32
  MEMORYSTATUSEX status = {.dwLength = sizeof status};
  if (GlobalMemoryStatusEx(&status))
    return MIN(status.ullAvailPageFile, status.ullAvailVirtual);
#endif
  return G_MAXUINT64;
}

void ib_memory_limit_to_available(void) {
}

#endif
