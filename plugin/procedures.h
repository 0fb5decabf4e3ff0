/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

/* The GIMP plug-in, which is the only folder that calls libgimp. A procedure reads the image into a
 * snapshot, has core/ animate it, and writes the result as layers or as a file.
 *
 * - main.c registers and runs the procedures, which are in proc-*.c. arguments.h declares their
 *   settings, and user-choices.h stores those of an interactive run in the image.
 * - read-image.h makes the snapshot, with read-pixels.h, layer-modes.h, gegl-filter.h and
 *   vector-layer.h. read-origins.h finds which in-betweens of an earlier run were retouched, using
 *   made-items.h and image-change.h.
 * - dialog.h is the dialog with the preview, and dialog-*.h are its parts.
 * - frames.h renders frames as layers, and destinations.h puts them in a new image or the source.
 * - editor-host.h connects the Animation Editor to GIMP. It saves with write-scene.h, and makes
 *   frames with editor-frames.h, whose progress comes back through progress-link.h.
 * - layers.h, paths.h, parasites.h and write-names.h wrap libgimp. cleanup.h deletes what a
 *   cancelled run left, and stopwatch.h is a hook for timing tests. */

#define IB_MENU "<Image>/Filters/Animation"

/* Each procedure is these two functions, in a file named proc-*.c. */
typedef struct {
  const char *name;
  void (*describe)(GimpProcedure *procedure);

  /* Appends the return values, after the status. FALSE with no error means that it was
   * cancelled. */
  gboolean (*run)(GimpRunMode mode, GimpImage *image, GimpDrawable **drawables,
                  GimpProcedureConfig *config, GimpValueArray *results, GError **error);
} IbProcedure;

extern const IbProcedure ib_inbetween_procedure, ib_export_procedure, ib_inspect_procedure,
    ib_add_key_procedure, ib_resample_procedure, ib_get_document_procedure,
    ib_set_document_procedure, ib_editor_procedure, ib_slice_procedure;

void ib_return_object(GimpValueArray *results, GType type, gpointer object);
void ib_return_string(GimpValueArray *results, const char *text);
