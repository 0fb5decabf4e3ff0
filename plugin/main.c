/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/model/report.h"
#include "core/system/memory-guard.h"
#include "plugin/cleanup.h"
#include "plugin/gegl-filter.h"
#include "plugin/procedures.h"
#include "plugin/progress-link.h"
#include "plugin/stopwatch.h"

/* Bytes. Tiles only pass through this process, and a cache of a few stays in the processor's own
 * cache. By default GEGL's would be as large as GIMP's. */
#define TILE_CACHE_SIZE (1 << 20)

G_DECLARE_FINAL_TYPE(IbPlugIn, ib_plug_in, IB, PLUG_IN, GimpPlugIn)

struct _IbPlugIn {
  GimpPlugIn parent;
  gboolean has_run; /* a procedure ran to its end, so none of our threads is left */
};

G_DEFINE_FINAL_TYPE(IbPlugIn, ib_plug_in, GIMP_TYPE_PLUG_IN)

static const IbProcedure *const procedures[] = {
    &ib_inbetween_procedure,    &ib_export_procedure,   &ib_inspect_procedure,
    &ib_add_key_procedure,      &ib_resample_procedure, &ib_get_document_procedure,
    &ib_set_document_procedure, &ib_editor_procedure,   &ib_slice_procedure,
};

void ib_return_object(GimpValueArray *results, GType type, gpointer object) {
  g_auto(GValue) value = G_VALUE_INIT;
  g_value_set_object(g_value_init(&value, type), object);
  gimp_value_array_append(results, &value);
}

void ib_return_string(GimpValueArray *results, const char *text) {
  g_auto(GValue) value = G_VALUE_INIT;
  g_value_set_string(g_value_init(&value, G_TYPE_STRING), text);
  gimp_value_array_append(results, &value);
}

/* One call of a procedure. */
typedef struct {
  const IbProcedure *procedure;
  GimpRunMode mode;
  GimpImage *image;
  GimpDrawable **drawables;
  GimpProcedureConfig *config;
  GimpValueArray *results;
  GError *error;
  gboolean succeeded;
} Call;

static void make_call(gpointer data) {
  Call *call = data;
  call->succeeded = call->procedure->run(call->mode, call->image, call->drawables, call->config,
                                         call->results, &call->error);
}

static GimpValueArray *report_lack_of_memory(GimpProcedure *procedure) {
  GError *error = NULL;
  ib_cleanup_this_run();
  ib_fail(&error, IB_ERROR_MEMORY,
          _("There is not enough memory for this animation. Scale the image down, crop its layers "
            "to their content, use fewer keys, or close other programs."));
  return gimp_procedure_new_return_values(procedure, GIMP_PDB_EXECUTION_ERROR, error);
}

static GimpValueArray *run(GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
                           GimpDrawable **drawables, GimpProcedureConfig *config, gpointer data) {
  if (!image) {
    GError *error = NULL;
    g_set_error_literal(&error, GIMP_PLUG_IN_ERROR, 0,
                        _("No image was given. Pass one as “image”."));
    return gimp_procedure_new_return_values(procedure, GIMP_PDB_CALLING_ERROR, error);
  }

  g_object_set(gegl_config(), "tile-cache-size", (guint64)TILE_CACHE_SIZE, NULL);
  ib_cleanup_killed_runs();
  if (mode == GIMP_RUN_NONINTERACTIVE &&
      (data == &ib_inbetween_procedure || data == &ib_export_procedure))
    ib_progress_link_find(image);
  ib_stopwatch_lap("start");
  GimpValueArray *results = gimp_procedure_new_return_values(procedure, GIMP_PDB_SUCCESS, NULL);
  gimp_value_array_truncate(results, 1);
  Call call = {data, mode, image, drawables, config, .results = results};
  if (!ib_run_with_memory_guard(make_call, &call))
    return report_lack_of_memory(procedure);
  IB_PLUG_IN(gimp_procedure_get_plug_in(procedure))->has_run = TRUE;
  if (call.succeeded)
    return results;
  gimp_value_array_unref(results);
  return gimp_procedure_new_return_values(
      procedure, call.error ? GIMP_PDB_EXECUTION_ERROR : GIMP_PDB_CANCEL, call.error);
}

/* GIMP's Help finds the page for a procedure through an index there: see tools/make-manual. */
static void register_manual(GimpPlugIn *plug_in) {
  g_autofree char *folder = g_path_get_dirname(gimp_get_progname());
  g_autoptr(GFile) manual = g_file_new_build_filename(folder, "manual", NULL);
  gimp_plug_in_set_help_domain(plug_in, "org.gimp.GIMP.Plugin.Inbetween", manual);
}

static GList *query_procedures(GimpPlugIn *plug_in) {
  register_manual(plug_in);
  GList *names = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(procedures); i++)
    names = g_list_append(names, g_strdup(procedures[i]->name));
  return names;
}

static GimpProcedure *create_procedure(GimpPlugIn *plug_in, const char *name) {
  /* Colour arguments need GEGL even in a query, and quit() crashes unless GEGL was fully
   * started. */
  gegl_init(NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(procedures); i++) {
    if (!g_str_equal(name, procedures[i]->name))
      continue;
    GimpProcedure *procedure = gimp_image_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN,
                                                        run, (gpointer)procedures[i], NULL);
    gimp_procedure_set_image_types(procedure, "*");
    gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE |
                                                       GIMP_PROCEDURE_SENSITIVE_DRAWABLES |
                                                       GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES);
    gimp_procedure_set_attribution(procedure, "The Inbetween authors", "GPL-3.0-or-later", "2026");
    procedures[i]->describe(procedure);
    return procedure;
  }
  return NULL;
}

static void drop_broken_pipe(const char *domain, GLogLevelFlags level, const char *message,
                             gpointer data) {
  if (!strstr(message, "gimp_flush()"))
    g_log_default_handler(domain, level, message, data);
}

static void quit(GimpPlugIn *plug_in) {
  /* GIMP closes the pipe as soon as it has the results, and libgimp then writes a last message to
   * it. If GIMP was quicker, libgimp warns of a broken pipe, though nothing is lost. */
  g_log_set_handler("LibGimp", G_LOG_LEVEL_WARNING, drop_broken_pipe, NULL);

  /* babl takes up to a tenth of a second to find each conversion, and remembers them for the next
   * run only if it is shut down. libgimp starts it twice, once through GEGL, and stops neither. */
  if (IB_PLUG_IN(plug_in)->has_run) {
    gegl_exit();
    babl_exit();
  }
}

static void ib_plug_in_class_init(IbPlugInClass *klass) {
  GIMP_PLUG_IN_CLASS(klass)->quit = quit;
  GIMP_PLUG_IN_CLASS(klass)->query_procedures = query_procedures;
  GIMP_PLUG_IN_CLASS(klass)->create_procedure = create_procedure;
}

static void ib_plug_in_init(IbPlugIn *plug_in G_GNUC_UNUSED) {
  /* libgimp finds the catalogues. GIMP and GTK take UTF-8, whatever the locale's encoding. */
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

/* These hold for this process alone, and must be set before libgimp starts GEGL and babl. */
static GType start(void) {
  ib_gegl_defer_operations();
  /* babl's lookup tables take up to 256 MB each, and half a second just to be considered. */
  g_setenv("BABL_LUT", "0", TRUE);
  return ib_plug_in_get_type();
}

GIMP_MAIN(start())
