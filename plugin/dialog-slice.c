/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/dialog-slice.h"

#include <glib/gi18n-lib.h>
#include <libgimp/gimpui.h>

#include "ui/labels.h"
#include "ui/sheet-preview.h"

typedef struct {
  const IbSheetGrid *sheet;
  GtkWidget *dialog, *picture, *summary;
} Preview;

static void update(GObject *config, GParamSpec *changed G_GNUC_UNUSED, Preview *preview) {
  int width, height;
  g_object_get(config, "width", &width, "height", &height, NULL);
  ib_sheet_grid_find_cell_size(preview->sheet, &width, &height);
  g_autoptr(GArray) cells = ib_sheet_grid_list_cells(preview->sheet, width, height);

  guint count = cells->len;
  g_autofree char *text =
      count < 2 ? g_strdup(_("There are not two cells. Give the width and height of one."))
                : g_strdup_printf(dngettext(GETTEXT_PACKAGE, "%u cell of %d × %d pixels",
                                            "%u cells of %d × %d pixels", count),
                                  count, width, height);
  gtk_label_set_text(GTK_LABEL(preview->summary), text);
  gtk_dialog_set_response_sensitive(GTK_DIALOG(preview->dialog), GTK_RESPONSE_OK, count >= 2);
  ib_sheet_preview_set_cells(preview->picture, cells);
}

gboolean ib_slice_dialog_run(GimpProcedureConfig *config, const IbPixels *pixels, IbRect canvas,
                             const IbSheetGrid *sheet) {
  gimp_ui_init("inbetween");
  Preview preview = {.sheet = sheet};
  preview.dialog = gimp_procedure_dialog_new(gimp_procedure_config_get_procedure(config), config,
                                             _("Slice Sprite Sheet"));
  preview.picture = ib_sheet_preview_new(pixels, canvas);
  preview.summary = ib_line_label_new(NULL);
  GtkBox *content = GTK_BOX(gtk_dialog_get_content_area(GTK_DIALOG(preview.dialog)));
  gtk_box_pack_start(content, preview.picture, TRUE, TRUE, 0);
  gtk_box_pack_start(content, preview.summary, FALSE, FALSE, 6);
  gtk_widget_show(preview.summary);
  gimp_procedure_dialog_fill(GIMP_PROCEDURE_DIALOG(preview.dialog), "width", "height", NULL);

  gulong handler = g_signal_connect(config, "notify", G_CALLBACK(update), &preview);
  update(G_OBJECT(config), NULL, &preview);
  gboolean accepted = gimp_procedure_dialog_run(GIMP_PROCEDURE_DIALOG(preview.dialog));
  g_signal_handler_disconnect(config, handler);
  gtk_widget_destroy(preview.dialog);
  return accepted;
}
