/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/image/filter.h"

/* Keeps GEGL from loading its operations when it starts, as that takes longer than a small run and
 * few images need them. Call it before libgimp starts GEGL. */
void ib_gegl_defer_operations(void);

/* Whether the operation can run in this process. The first call loads the operations. */
gboolean ib_gegl_can_run(const char *operation);

/* Copies a filter whose operation can run here, with its settings, opacity and mode. The result
 * runs in this process, on colours in the space of `format`, and no longer needs GIMP. */
IbFilter ib_gegl_filter_new(GimpDrawableFilter *source, const Babl *format);
