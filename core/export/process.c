/* SPDX-License-Identifier: GPL-3.0-or-later */

#define _POSIX_C_SOURCE 200809L

#include "core/export/process.h"

#include <string.h>

#ifdef G_OS_WIN32

#include <windows.h>

int ib_process_id(void) {
  return (int)GetCurrentProcessId();
}

static gboolean is_running(int id) {
  HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, id);
  if (!process)
    return GetLastError() == ERROR_ACCESS_DENIED;
  gboolean runs = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
  CloseHandle(process);
  return runs;
}

#else

#include <errno.h>
#include <signal.h>
#include <unistd.h>

int ib_process_id(void) {
  return getpid();
}

/* Signal 0 is not delivered. It only tests whether the process exists. */
static gboolean is_running(int id) {
  return kill(id, 0) == 0 || errno == EPERM;
}

#endif

char *ib_process_namespace(void) {
  g_autofree char *sandbox = g_file_read_link("/proc/self/ns/pid", NULL);
  g_autofree char *identity = g_strconcat(g_get_host_name(), sandbox, NULL);
  return g_strdup_printf("%08x", g_str_hash(identity));
}

gboolean ib_process_has_ended(const char *name, const char *prefix) {
  gint64 id = g_str_has_prefix(name, prefix) ? g_ascii_strtoll(name + strlen(prefix), NULL, 10) : 0;
  return id > 0 && id <= G_MAXINT && !is_running((int)id);
}
