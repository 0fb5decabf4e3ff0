/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/exporters.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/model/report.h"

static const char *const exporters[] = {
    [IB_FORMAT_GIF] = "file-gif-export",
    [IB_FORMAT_WEBP] = "file-webp-export",
    [IB_FORMAT_SHEET] = "file-png-export",
};

/* The WebP and PNG exporters can report success on a full disk. */
static gboolean is_complete(const char *path, IbFormat format) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
  gsize size = file ? g_mapped_file_get_length(file) : 0;
  if (size < 12)
    return FALSE;
  const char *bytes = g_mapped_file_get_contents(file);
  if (format == IB_FORMAT_GIF)
    return bytes[size - 1] == ';';
  if (format == IB_FORMAT_SHEET)
    return memcmp(bytes + size - 8, "IEND", 4) == 0;
  guint32 declared;
  memcpy(&declared, bytes + 4, sizeof declared);
  return GUINT32_FROM_LE(declared) == size - 8;
}

gboolean ib_exporter_run(IbFormat format, GimpImage *image, IbDraft *draft, GError **error,
                         const char *first_argument, ...) {
  GimpPDB *pdb = gimp_get_pdb();
  GimpProcedure *exporter = gimp_pdb_lookup_procedure(pdb, exporters[format]);
  if (!exporter)
    return ib_fail(error, IB_ERROR_HOST,
                   _("This GIMP lacks its “%s” plug-in. Install it, or choose another format."),
                   exporters[format]);

  g_autoptr(GFile) file = g_file_new_for_path(draft->path);
  g_autoptr(GimpProcedureConfig) config = gimp_procedure_create_config(exporter);
  g_object_set(config, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image, "file", file, NULL);
  va_list arguments;
  va_start(arguments, first_argument);
  g_object_set_valist(G_OBJECT(config), first_argument, arguments);
  va_end(arguments);

  /* This stops GIMP from showing the exporter's error, which becomes part of ours. */
  gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_PLUGIN);
  GimpValueArray *results = gimp_procedure_run_config(exporter, config);
  GimpPDBStatusType status = GIMP_VALUES_GET_ENUM(results, 0);
  g_autofree char *reason = g_strdup(gimp_pdb_get_last_error(pdb));
  gimp_value_array_unref(results);
  gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_INTERNAL);

  if (status != GIMP_PDB_SUCCESS)
    return status != GIMP_PDB_CANCEL && ib_draft_fail(draft, reason, error);
  return is_complete(draft->path, format) ||
         ib_draft_fail(draft, _("it was cut short, as if the disk were full"), error);
}
