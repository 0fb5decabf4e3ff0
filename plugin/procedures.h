/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#define IB_MENU "<Image>/Filters/Animation"

/* Each procedure is these two functions, in a file named proc-*.c. */
typedef struct {
  const char *name;
  void (*describe)(GimpProcedure *procedure);

  /* Appends the return values, after the status. Failing with no error is cancelling. */
  gboolean (*run)(GimpRunMode mode, GimpImage *image, GimpDrawable **drawables,
                  GimpProcedureConfig *config, GimpValueArray *results, GError **error);
} IbProcedure;

extern const IbProcedure ib_inbetween_procedure, ib_export_procedure, ib_inspect_procedure,
    ib_add_key_procedure, ib_resample_procedure, ib_get_document_procedure,
    ib_set_document_procedure, ib_editor_procedure;

void ib_return_object(GimpValueArray *results, GType type, gpointer object);
void ib_return_string(GimpValueArray *results, const char *text);
