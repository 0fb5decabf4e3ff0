/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/export/options.h"

/* Adds an argument whose values are those of `choices`, numbered from 0. */
void ib_add_choice_argument(GimpProcedure *procedure, const char *name, const char *label,
                            const char *help, const IbChoice *choices);

/* Adds the settings that all animating procedures share, after the procedure's own arguments. */
void ib_add_settings_arguments(GimpProcedure *procedure);

/* Colours come in the colour space of `format`. An export has the clock of its file's format. */
IbSettings ib_settings_from_config(GimpProcedureConfig *config, const Babl *format);

/* The reverse, for the settings that an image stores. Other arguments stay as they are. */
void ib_settings_to_config(const IbSettings *settings, const Babl *format,
                           GimpProcedureConfig *config);

/* Adds the options of each format that can be exported, and the settings. */
void ib_add_export_arguments(GimpProcedure *procedure);

/* The `file` argument, or NULL if it is missing or has no local path. */
char *ib_path_from_config(GimpProcedureConfig *config);

/* Fails if `file` names no format. */
gboolean ib_export_options_from_config(GimpProcedureConfig *config, IbExportOptions *options,
                                       GError **error);

/* Whether the option of that name has any effect on the format that `file` names. */
gboolean ib_export_option_applies(GimpProcedureConfig *config, const char *name);

/* NULL gives no colour. */
IbColor ib_color_from_gegl(GeglColor *color, const Babl *format);
