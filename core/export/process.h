/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What a run makes for its own use is named after its process, so that a later run can tell what
 * a killed one left from what another is still using. */

int ib_process_id(void);

/* Eight digits for the machine and sandbox. An id means nothing outside its realm, and a folder can
 * be shared by several: each Flatpak or container of a parallel batch is one. */
char *ib_process_namespace(void);

/* Whether `name` starts with `prefix` and then the id of a process that no longer runs. */
gboolean ib_process_has_ended(const char *name, const char *prefix);
