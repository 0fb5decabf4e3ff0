/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Returns the new path of the folder with GEGL's own operations. It is found at run time, as one
 * binary serves distributions and bundles that each keep GEGL elsewhere. */
char *ib_gegl_find_folder(void);
