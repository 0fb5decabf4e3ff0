/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>
#include <libgimp/gimpui.h>

#include "core/document/schema.h"
#include "core/edit/open.h"
#include "core/model/report.h"
#include "plugin/editor-host.h"
#include "plugin/procedures.h"
#include "plugin/read-image.h"
#include "ui/editor/editor.h"

static void describe(GimpProcedure *procedure) {
  gimp_procedure_set_menu_label(procedure, _("Animation _Editor…"));
  gimp_procedure_add_menu_path(procedure, IB_MENU);
  gimp_procedure_set_documentation(
      procedure, _("Draw, pose, time and play an animation in one window"),
      _("Opens the Animation Editor, which saves its keys in the image as layers and paths. It "
        "needs a display."),
      gimp_procedure_get_name(procedure));
}

/* Saving would replace a document that cannot be read, so only a copy can go on without it. */
static gboolean ask_for_copy(const GError *fault) {
  GtkWidget *dialog = gtk_message_dialog_new(NULL, 0, GTK_MESSAGE_WARNING, GTK_BUTTONS_NONE, "%s",
                                             _("Edit a copy without the document?"));
  g_object_set(dialog, "title", _("Unreadable Document"), "secondary-text", fault->message,
               "window-position", GTK_WIN_POS_CENTER, NULL);
  g_autoptr(GList) labels = gtk_container_get_children(
      GTK_CONTAINER(gtk_message_dialog_get_message_area(GTK_MESSAGE_DIALOG(dialog))));
  gtk_label_set_selectable(g_list_last(labels)->data, TRUE);
  gtk_dialog_add_button(GTK_DIALOG(dialog), _("_Cancel"), GTK_RESPONSE_CANCEL);
  gtk_widget_grab_focus(
      gtk_dialog_add_button(GTK_DIALOG(dialog), _("_Edit a Copy"), GTK_RESPONSE_OK));
  gboolean agrees = gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_OK;
  gtk_widget_destroy(dialog);
  return agrees;
}

static GimpImage *open_copy_without_document(GimpImage *image) {
  GimpImage *copy = gimp_image_duplicate(image);
  gimp_image_undo_disable(copy);
  gimp_image_detach_parasite(copy, IB_DOCUMENT_PARASITE);
  gimp_image_undo_enable(copy);
  gimp_display_new(copy);
  gimp_displays_flush();
  return copy;
}

static gboolean edit(GimpImage *image, GError **error) {
  if (!ib_check_anchored(image, error))
    return FALSE;
  g_autoptr(IbSnapshot) snapshot = ib_read_image_for(image, NULL, IB_READ_FOR_DRAW, error);
  g_autoptr(IbScene) scene = snapshot ? ib_scene_open(snapshot, error) : NULL;
  if (!scene)
    return FALSE;

  /* The image may be closed at any moment, and the editor tells of that in its own words. */
  gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_PLUGIN);
  g_autoptr(IbHost) host = ib_editor_host_new(image, snapshot);
  ib_editor_run(scene, host);
  return TRUE;
}

static gboolean run(GimpRunMode mode, GimpImage *image, GimpDrawable **drawables G_GNUC_UNUSED,
                    GimpProcedureConfig *config G_GNUC_UNUSED,
                    GimpValueArray *results G_GNUC_UNUSED, GError **error) {
  if (mode == GIMP_RUN_NONINTERACTIVE)
    return ib_fail(error, IB_ERROR_HOST,
                   _("The Animation Editor is a window, and cannot run in batch. Use "
                     "plug-in-inbetween and plug-in-inbetween-set-document there."));
  gimp_ui_init("inbetween");
  if (edit(image, error))
    return TRUE;
  if (!g_error_matches(*error, IB_ERROR, IB_ERROR_DOCUMENT))
    return FALSE;
  g_autoptr(GError) fault = g_steal_pointer(error);
  return ask_for_copy(fault) && gimp_image_is_valid(image) &&
         edit(open_copy_without_document(image), error);
}

const IbProcedure ib_editor_procedure = {"plug-in-inbetween-editor", describe, run};
