/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>

#include "core/document/image-changes.h"
#include "core/document/load.h"
#include "core/document/store.h"
#include "core/document/text.h"
#include "plugin/parasites.h"
#include "plugin/procedures.h"
#include "plugin/read-image.h"

static void describe_get(GimpProcedure *procedure) {
  gimp_procedure_set_documentation(
      procedure, _("Get what an animation holds beyond its layers and paths"),
      _("Returns the image's document as JSON, with layers and paths given by name: the tracks, "
        "each key's "
        "easing, in-betweens and turns, forced pairs, styles, pressure, held parts, and the "
        "depths, weights and pins of bones. It changes nothing."),
      NULL);
  gimp_procedure_add_string_return_value(procedure, "document", _("Document"), _("A JSON object"),
                                         "", G_PARAM_READWRITE);
}

static gboolean run_get(GimpRunMode mode G_GNUC_UNUSED, GimpImage *image, GimpDrawable **drawables,
                        GimpProcedureConfig *config G_GNUC_UNUSED, GimpValueArray *results,
                        GError **error) {
  g_autoptr(IbSnapshot) outline = ib_read_image_for(image, drawables, IB_READ_FOR_DOCUMENT, error);
  if (!outline)
    return FALSE;
  gsize length = 0;
  const char *stored = outline->document ? g_bytes_get_data(outline->document, &length) : NULL;
  g_autoptr(IbSnapshot) snapshot =
      ib_document_needs_pixels(stored, length)
          ? ib_read_image_for(image, drawables, IB_READ_FOR_PLAN, error)
          : ib_snapshot_ref(outline);
  if (!snapshot)
    return FALSE;
  g_autoptr(IbWarnings) warnings = ib_warnings_new();
  g_autoptr(JsonObject) document = ib_document_load(snapshot, warnings, error);
  if (!document)
    return FALSE;

  for (guint i = 0; i < warnings->len; i++)
    g_printerr("%s\n", (char *)warnings->pdata[i]);
  g_autofree char *text = ib_document_print(document);
  ib_return_string(results, text);
  return TRUE;
}

static void describe_set(GimpProcedure *procedure) {
  gimp_procedure_set_documentation(
      procedure, _("Set what an animation holds beyond its layers and paths"),
      _("Replaces the image's document, as one undo step. It takes what "
        "plug-in-inbetween-get-document returns, and on any error stores nothing."),
      NULL);
  gimp_procedure_add_string_argument(procedure, "document", _("Document"),
                                     _("A JSON object; {\"version\": 1} clears the document"), "",
                                     G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
}

static void write_change(GimpImage *image, const IbDocumentChange *change) {
  gimp_image_undo_group_start(image);
  ib_image_change_document(image, change);
  gimp_image_undo_group_end(image);
}

static gboolean run_set(GimpRunMode mode G_GNUC_UNUSED, GimpImage *image, GimpDrawable **drawables,
                        GimpProcedureConfig *config, GimpValueArray *results G_GNUC_UNUSED,
                        GError **error) {
  g_autofree char *text = NULL;
  g_object_get(config, "document", &text, NULL);
  IbReadPurpose purpose = text && ib_document_needs_pixels(text, strlen(text))
                              ? IB_READ_FOR_PLAN
                              : IB_READ_FOR_DOCUMENT;
  g_autoptr(IbSnapshot) snapshot = ib_read_image_for(image, drawables, purpose, error);
  if (!snapshot)
    return FALSE;
  g_autoptr(IbDocumentChange) change = ib_document_store(snapshot, text ? text : "", error);
  if (!change)
    return FALSE;

  /* Even an empty undo group would mark the image as changed. */
  if (change->document || g_hash_table_size(change->stamps) > 0)
    write_change(image, change);
  return TRUE;
}

const IbProcedure ib_get_document_procedure = {"plug-in-inbetween-get-document", describe_get,
                                               run_get};
const IbProcedure ib_set_document_procedure = {"plug-in-inbetween-set-document", describe_set,
                                               run_set};
