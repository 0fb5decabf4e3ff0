/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/model/settings.h"

/* Adds an argument whose values are those of `choices`, numbered from 0. */
void ib_add_choice_argument(GimpProcedure *procedure, const char *name, const char *label,
                            const char *help, const IbChoice *choices);

/* Adds the settings that all animating procedures share, after the procedure's own arguments. */
void ib_add_settings_arguments(GimpProcedure *procedure);

/* Colours come in the colour space of `format`. */
IbSettings ib_settings_from_config(GimpProcedureConfig *config, const Babl *format);

/* NULL gives no colour. */
IbColor ib_color_from_gegl(GeglColor *color, const Babl *format);
