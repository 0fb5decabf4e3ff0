/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/export/draft.h"
#include "core/export/export.h"
#include "plugin/arguments.h"
#include "plugin/cleanup.h"
#include "plugin/dialog-export.h"
#include "plugin/frames.h"
#include "plugin/procedures.h"
#include "plugin/read-image.h"
#include "plugin/stopwatch.h"
#include "plugin/user-choices.h"

static void describe(GimpProcedure *procedure) {
  gimp_procedure_set_menu_label(procedure, _("E_xport Inbetweened Animation…"));
  gimp_procedure_add_menu_path(procedure, IB_MENU);
  gimp_procedure_set_documentation(
      procedure, _("Draw the frames between keys, and write them to a file"),
      _("The file's extension picks the format: .gif, .webp, .apng, .png for a sprite sheet with a "
        ".json beside it, -###.png for numbered frames, .svg for strokes, or .mp4 or .webm through "
        "ffmpeg. If the export fails, a file that is there stays whole."),
      gimp_procedure_get_name(procedure));

  gimp_procedure_add_file_argument(
      procedure, "file", _("File"),
      _("The file to write: .gif, .webp, .png, .apng, .svg, .mp4 or .webm"),
      GIMP_FILE_CHOOSER_ACTION_ANY, TRUE, NULL, G_PARAM_READWRITE);
  ib_add_export_arguments(procedure);
  gimp_procedure_add_string_return_value(procedure, "warnings", _("Warnings"), _("One a line"), "",
                                         G_PARAM_READWRITE);
}

static void report(GimpRunMode mode, const char *path, guint64 size, const char *warnings) {
  if (mode == GIMP_RUN_NONINTERACTIVE) {
    if (*warnings)
      g_printerr("%s\n", warnings);
    return;
  }
  gimp_displays_flush();
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *amount = g_format_size(size);
  /* Translators: a file's name and its size. */
  g_autofree char *done = g_strdup_printf(_("Exported “%s”: %s"), name, amount);
  if (mode == GIMP_RUN_INTERACTIVE) {
    ib_export_dialog_report(done, warnings);
    return;
  }
  g_autofree char *message = g_strjoin("\n", done, *warnings ? warnings : NULL, NULL);
  gimp_message(message);
}

/* The dialog previews any format. */
static IbReadPurpose purpose_for(GimpRunMode mode, GimpProcedureConfig *config) {
  IbExportOptions options;
  ib_export_options_from_config(config, &options, NULL);
  return mode != GIMP_RUN_INTERACTIVE && options.format == IB_FORMAT_SVG ? IB_READ_FOR_PLAN
                                                                         : IB_READ_FOR_DRAW;
}

/* GIMP's Cancel kills the process, so there is no need to ask whether to go on. */
static gboolean on_progress(double share, gpointer data G_GNUC_UNUSED) {
  ib_frames_report(share);
  return TRUE;
}

/* Gives the `size` of the files in bytes. It may add to the animation's warnings, and so fail under
 * `strict`. */
static gboolean write_files(IbAnimation *animation, const IbExportOptions *options,
                            const char *path, guint64 *size, GError **error) {
  g_autoptr(IbDraft) draft =
      ib_animation_check(animation, error) ? ib_draft_new(path, error) : NULL;
  if (!draft)
    return FALSE;
  ib_drafts_clear(draft->folder);
  ib_cleanup_mark_folder(draft->folder);
  gimp_progress_init(_("Drawing in-betweens"));
  IbExportJob job = {
      animation->plan,        *options, path, gimp_get_num_processors(), animation->warnings,
      .progress = on_progress};
  g_autoptr(IbSpool) spool = ib_export_write(&job, error);
  ib_stopwatch_lap("draft");

  /* The Cancel button is removed first, so that files that belong together are never parted. */
  gimp_progress_end();
  ib_stopwatch_lap("progress");
  gboolean succeeded =
      spool && ib_animation_check(animation, error) && ib_export_commit(&job, spool, error);
  *size = succeeded ? ib_spool_size(spool) : 0;
  ib_cleanup_mark_folder(NULL);
  return succeeded;
}

static gboolean run(GimpRunMode mode, GimpImage *image, GimpDrawable **drawables,
                    GimpProcedureConfig *config, GimpValueArray *results, GError **error) {
  GimpRunMode called_as = mode;
  if (mode != GIMP_RUN_NONINTERACTIVE && !ib_export_suggest_file(config, image))
    mode = GIMP_RUN_INTERACTIVE;
  g_autoptr(IbSnapshot) original =
      ib_read_image_for(image, drawables, purpose_for(mode, config), error);
  if (!original)
    return FALSE;
  ib_user_choices_load(called_as, original, config);
  g_autoptr(IbSnapshot) snapshot = mode == GIMP_RUN_INTERACTIVE
                                       ? ib_dialog_run(&ib_export_dialog, config, original)
                                       : ib_snapshot_ref(original);
  IbExportOptions options;
  g_autofree char *path = ib_path_from_config(config);
  if (!snapshot || !ib_export_options_from_config(config, &options, error))
    return FALSE;
  g_auto(GStrv) old_files = ib_export_find_old_files(path, options.format, error);
  if (!old_files)
    return FALSE;

  g_autoptr(IbAnimation) animation = ib_frames_prepare(snapshot, config);
  guint64 size = 0;
  if (!write_files(animation, &options, path, &size, error))
    return FALSE;

  if (mode != GIMP_RUN_NONINTERACTIVE && gimp_image_is_valid(image)) {
    g_autoptr(IbUserChoices) choices = ib_user_choices_new(mode, original, snapshot, config);
    ib_user_choices_write(choices, image);
    ib_export_remember_file(image, path);
  }
  ib_plan_warn(animation->plan, animation->warnings);
  g_autofree char *warnings = ib_warnings_text(animation->warnings);
  report(mode, path, size, warnings);
  ib_return_string(results, warnings);
  return TRUE;
}

const IbProcedure ib_export_procedure = {"plug-in-inbetween-export", describe, run};
