/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* How many more bytes this process can take before the system runs out, or a limit on the process
 * or its container is reached. G_MAXUINT64 where the system does not say. */
guint64 ib_memory_available(void);

/* Linux grants memory that it does not have, and later kills the largest process, which is likely
 * to be GIMP. This makes it refuse the allocations of this process that go past what is available
 * now. It does nothing on other systems. Only one thread may call it. */
void ib_memory_limit_to_available(void);
