/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What a run makes for its own use is named after its process, so that a later run can tell what
 * a killed one left from what another is still using. */

int ib_process_id(void);

/* Whether `name` starts with `prefix` and then the id of a process that no longer runs. */
gboolean ib_process_has_ended(const char *name, const char *prefix);
