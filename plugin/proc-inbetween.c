/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/document/load.h"
#include "core/model/renaming.h"
#include "core/model/tally.h"
#include "core/plan/in-place.h"
#include "plugin/arguments.h"
#include "plugin/destinations.h"
#include "plugin/dialog.h"
#include "plugin/frames.h"
#include "plugin/procedures.h"
#include "plugin/read-image.h"
#include "plugin/stopwatch.h"
#include "plugin/user-choices.h"

static void describe(GimpProcedure *procedure) {
  static const IbChoice destinations[] = {
      [IB_DESTINATION_NEW_IMAGE] = {"new-image", N_("A new image")},
      [IB_DESTINATION_THIS_IMAGE] = {"this-image", N_("This image")},
      {NULL, NULL},
  };
  gimp_procedure_set_menu_label(procedure, _("_Inbetween…"));
  gimp_procedure_add_menu_path(procedure, IB_MENU);
  gimp_procedure_set_documentation(
      procedure, _("Draw the frames between keys"),
      _("Each key is a layer, first key at the bottom, whose strokes are in paths named after it. "
        "Makes one layer a frame, ready for export as an animated GIF."),
      gimp_procedure_get_name(procedure));

  ib_add_choice_argument(
      procedure, "destination", _("P_ut frames in"),
      _("A new image of all the frames, or this one, with the in-betweens between their keys"),
      destinations);
  gimp_procedure_add_boolean_argument(procedure, "keep-paths", _("Keep each frame's paths"),
                                      _("Also make each frame's strokes a path that can be edited"),
                                      FALSE, G_PARAM_READWRITE);
  ib_add_settings_arguments(procedure);

  gimp_procedure_add_image_return_value(procedure, "image", _("Image"),
                                        _("The image that holds the frames"), FALSE,
                                        G_PARAM_READWRITE);
  gimp_procedure_add_string_return_value(procedure, "warnings", _("Warnings"), _("One a line"), "",
                                         G_PARAM_READWRITE);
}

static void show_result(GimpRunMode mode, GimpImage *source, GimpImage *result,
                        const char *warnings) {
  if (mode == GIMP_RUN_NONINTERACTIVE) {
    if (*warnings)
      g_printerr("%s\n", warnings);
    return;
  }
  if (result != source)
    gimp_display_new(result);
  gimp_displays_flush();
  /* The dialog has shown them already. */
  if (*warnings && mode == GIMP_RUN_WITH_LAST_VALS)
    gimp_message(warnings);
}

/* The user can go on editing while the dialog is open. A new image gets what the preview showed,
 * but frames that go into this image must fit it as it is now. */
static IbSnapshot *read_again(GimpImage *image, const IbSnapshot *corrected,
                              const GPtrArray *renamed, GError **error) {
  g_autoptr(IbSnapshot) present = ib_read_image_for(image, NULL, IB_READ_FOR_DRAW, error);
  if (!present)
    return NULL;
  IbSnapshot *snapshot = ib_snapshot_with_names(present, renamed);
  if (!corrected->document && !ib_document_is_readable(snapshot))
    g_clear_pointer(&snapshot->document, g_bytes_unref);
  return snapshot;
}

static gboolean check(GimpProcedureConfig *config G_GNUC_UNUSED, const IbPlan *plan,
                      GError **error) {
  return ib_check_frames(ib_plan_stills(plan)->canvas, ib_plan_timing(plan)->frames->len, error);
}

static gboolean is_in_place(GimpProcedureConfig *config) {
  return gimp_procedure_config_get_choice_id(config, "destination") == IB_DESTINATION_THIS_IMAGE;
}

static const IbDialogKind dialog = {
    .title = N_("Inbetween"), .is_in_place = is_in_place, .check = check};

static gboolean run(GimpRunMode mode, GimpImage *image, GimpDrawable **drawables,
                    GimpProcedureConfig *config, GimpValueArray *results, GError **error) {
  gboolean asks = mode == GIMP_RUN_INTERACTIVE;
  g_autoptr(IbSnapshot) original = ib_read_image_for(image, drawables, IB_READ_FOR_DRAW, error);
  if (!original)
    return FALSE;
  ib_user_choices_load(mode, original, config);
  g_autoptr(IbSnapshot) corrected =
      asks ? ib_dialog_run(&dialog, config, original) : ib_snapshot_ref(original);
  if (!corrected || !gimp_image_is_valid(image))
    return FALSE;

  gboolean keep_paths, in_place = is_in_place(config);
  g_object_get(config, "keep-paths", &keep_paths, NULL);
  g_autoptr(IbUserChoices) choices = ib_user_choices_new(mode, original, corrected, config);
  g_autoptr(IbSnapshot) snapshot = asks && in_place
                                       ? read_again(image, corrected, choices->renamed, error)
                                       : ib_snapshot_ref(corrected);
  if (!snapshot)
    return FALSE;
  g_autoptr(IbAnimation) animation = ib_frames_prepare(snapshot, config);
  if (in_place)
    ib_in_place_warn(animation);
  if (!ib_animation_check(animation, error) || !check(config, animation->plan, error))
    return FALSE;

  GimpImage *result = image;
  if (in_place) {
    ib_write_this_image(animation->plan, image, keep_paths, choices);
  } else {
    result = ib_write_new_image(animation->plan, image, keep_paths);
    /* This comes last, so that a cancelled run changes nothing. */
    ib_user_choices_write(choices, image);
  }

  ib_stopwatch_lap("write");
  ib_plan_warn(animation->plan, animation->warnings);
  g_autofree char *warnings = ib_warnings_text(animation->warnings);
  show_result(mode, image, result, warnings);
  ib_return_object(results, GIMP_TYPE_IMAGE, result);
  ib_return_string(results, warnings);
  return TRUE;
}

const IbProcedure ib_inbetween_procedure = {"plug-in-inbetween", describe, run};
