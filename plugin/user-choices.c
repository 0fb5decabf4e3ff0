/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/user-choices.h"

#include "core/document/settings.h"
#include "core/model/renaming.h"
#include "plugin/arguments.h"
#include "plugin/parasites.h"
#include "plugin/write-names.h"

void ib_user_choices_load(GimpRunMode mode, const IbSnapshot *image, GimpProcedureConfig *config) {
  if (mode == GIMP_RUN_NONINTERACTIVE)
    return;
  IbSettings own;
  gboolean repeats = mode == GIMP_RUN_WITH_LAST_VALS;
  if (!ib_stored_get_settings(image->document, image->format, &own) && repeats)
    return;
  if (repeats && ib_settings_from_config(config, image->format).keys == IB_KEYS_SELECTED)
    own.keys = IB_KEYS_SELECTED;
  ib_settings_to_config(&own, image->format, config);
}

IbUserChoices *ib_user_choices_new(GimpRunMode mode, const IbSnapshot *original,
                                   const IbSnapshot *corrected, GimpProcedureConfig *config) {
  IbUserChoices *choices = g_new0(IbUserChoices, 1);
  choices->renamed = ib_snapshot_renamed(original, corrected);
  choices->format = original->format;
  if (mode == GIMP_RUN_NONINTERACTIVE)
    return choices;
  IbSettingsChange *change = &choices->settings;
  ib_stored_get_settings(original->document, original->format, &change->before);
  change->after = ib_settings_from_config(config, original->format);
  /* A selection belongs to one run. */
  if (change->after.keys == IB_KEYS_SELECTED)
    change->after.keys = change->before.keys;
  return choices;
}

void ib_user_choices_free(IbUserChoices *choices) {
  g_ptr_array_unref(choices->renamed);
  g_free(choices);
}

void ib_user_choices_write(const IbUserChoices *choices, GimpImage *image) {
  /* The editor may have saved while the dialog was open, so the document is read again. */
  g_autoptr(GBytes) present = ib_image_get_document(image);
  g_autoptr(GBytes) document =
      ib_stored_change_settings(present, &choices->settings, choices->format);
  /* Even an empty undo group would mark the image as changed. */
  if (!document && choices->renamed->len == 0)
    return;

  gimp_image_undo_group_start(image);
  ib_write_names(image, choices->renamed);
  if (document)
    ib_image_set_document(image, document);
  gimp_image_undo_group_end(image);
}
