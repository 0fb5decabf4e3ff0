/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/model/settings.h"
#include "core/model/snapshot.h"

/* What a run from the menus stores in its image: the settings, and the new names that record the
 * user's corrections. A script's run stores neither, and uses only its own arguments. */
typedef struct {
  GPtrArray *renamed; /* IbItem, borrowed from the corrected snapshot */
  IbSettingsChange settings;
  const Babl *format; /* of the colours in the settings */
} IbUserChoices;

/* Puts the image's settings in `config`, unless a script called. An image that has none gives the
 * defaults, except to Filters > Repeat, which keeps those of the last run. */
void ib_user_choices_load(GimpRunMode mode, const IbSnapshot *image, GimpProcedureConfig *config);

/* How `corrected` and `config` differ from the image as it was first read. */
IbUserChoices *ib_user_choices_new(GimpRunMode mode, const IbSnapshot *original,
                                   const IbSnapshot *corrected, GimpProcedureConfig *config);
void ib_user_choices_free(IbUserChoices *choices);

/* Writes them as one undo step, or as none if they change nothing. A document that cannot be read
 * is left as it is. */
void ib_user_choices_write(const IbUserChoices *choices, GimpImage *image);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbUserChoices, ib_user_choices_free)
