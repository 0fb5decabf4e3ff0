/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/image/filter.h"

/* Keeps GEGL from loading its operations when it starts, as that takes longer than a small run and
 * few images need them. Call it before libgimp starts GEGL. */
void ib_gegl_defer_operations(void);

/* Whether the operation can run in this process, as GEGL's own can, and those of color-tools.h. The
 * first call for one of GEGL's loads them all. */
gboolean ib_gegl_can_run(const char *operation);

/* Copies a filter whose operation can run here, with its settings, opacity and mode. The result
 * runs in this process, on colours in the space of `format`, and no longer needs GIMP. */
IbFilter ib_gegl_filter_new(GimpDrawableFilter *source, const Babl *format);

/* Has GIMP run such a filter in that mode, at full opacity. */
void ib_gegl_set_mode(GimpDrawableFilter *filter, GimpLayerMode mode);
