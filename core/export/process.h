/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Temporary files are named after the process that makes them, so that a later run can tell those
 * that a killed process left from those still in use. */

int ib_process_id(void);

/* Eight hexadecimal digits that identify the machine and sandbox. A process id means nothing
 * outside that namespace, and several can share a folder, as the Flatpaks or containers of a
 * parallel batch do. Free with g_free(). */
char *ib_process_namespace(void);

/* Whether `name` starts with `prefix` and then the id of a process that no longer runs. */
gboolean ib_process_has_ended(const char *name, const char *prefix);
