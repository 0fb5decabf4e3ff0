/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>
#include <libgimp/gimpui.h>

#include "core/geom/curve-fit.h"
#include "core/model/limits.h"
#include "core/model/tally.h"
#include "plugin/paths.h"
#include "plugin/procedures.h"

static void describe(GimpProcedure *procedure) {
  gimp_procedure_set_menu_label(procedure, _("Resample _Evenly…"));
  gimp_procedure_add_menu_path(procedure, "<Paths>/Paths Menu");
  gimp_procedure_set_documentation(
      procedure, _("Copy a path with its anchors evenly spaced"),
      _("Makes a path of the same shape whose anchors lie at even steps along each stroke, as near "
        "to the spacing as a whole number of steps allows."),
      gimp_procedure_get_name(procedure));
  gimp_procedure_add_path_argument(procedure, "path", _("Path"),
                                   _("The path to resample; the selected one if none is given"),
                                   TRUE, G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
  gimp_procedure_add_double_argument(procedure, "spacing", _("S_pacing (pixels)"),
                                     _("The distance between anchors, in pixels along the path"),
                                     0.1, IB_MAX_COORDINATE, 10, G_PARAM_READWRITE);
  gimp_procedure_add_path_return_value(procedure, "path", _("Path"), _("The new path"), FALSE,
                                       G_PARAM_READWRITE);
}

static gboolean ask_spacing(GimpProcedureConfig *config) {
  gimp_ui_init("inbetween");
  GtkWidget *dialog = gimp_procedure_dialog_new(gimp_procedure_config_get_procedure(config), config,
                                                _("Resample Evenly"));
  gimp_procedure_dialog_fill(GIMP_PROCEDURE_DIALOG(dialog), "spacing", NULL);
  gboolean accepted = gimp_procedure_dialog_run(GIMP_PROCEDURE_DIALOG(dialog));
  gtk_widget_destroy(dialog);
  return accepted;
}

static GimpPath *find_path(GimpRunMode mode, GimpImage *image, GimpProcedureConfig *config) {
  g_autoptr(GimpPath) given = NULL;
  g_object_get(config, "path", &given, NULL);
  if (given && mode == GIMP_RUN_NONINTERACTIVE)
    return gimp_path_get_by_id(gimp_item_get_id(GIMP_ITEM(given)));
  g_autofree GimpPath **selected = gimp_image_get_selected_paths(image);
  return selected ? selected[0] : NULL;
}

static GPtrArray *resample(const IbPath *path, double spacing, GError **error) {
  g_autoptr(GPtrArray) curves = g_ptr_array_new_with_free_func((GDestroyNotify)ib_curve_free);
  double anchors = 0;
  for (guint i = 0; i < path->curves->len; i++) {
    g_autoptr(IbLine) line = ib_curve_flatten(path->curves->pdata[i], IB_FLATNESS / 10);
    g_autoptr(IbMeasure) measure = ib_measure_new(line);
    double steps = ib_measure_steps(measure, spacing);
    anchors += steps;
    if (anchors > IB_MAX_ANCHORS) {
      ib_fail(error, IB_ERROR_LIMIT,
              _("The path “%s” would get more than the limit of %d anchors. Use a wider spacing."),
              path->item.name, IB_MAX_ANCHORS);
      return NULL;
    }
    g_ptr_array_add(curves, ib_curve_resample(measure, (guint)steps));
  }
  return g_steal_pointer(&curves);
}

static GimpPath *insert_above(GimpImage *image, GimpPath *source, const char *source_name,
                              const GPtrArray *curves) {
  /* Translators: the name of a resampled path. %s is the name of the original. */
  g_autofree char *name = g_strdup_printf(_("%s resampled"), source_name);
  GimpPath *path = gimp_path_new(image, name);
  for (guint i = 0; i < curves->len; i++)
    ib_path_add_curve(path, curves->pdata[i]);
  gimp_item_set_visible(GIMP_ITEM(path), gimp_item_get_visible(GIMP_ITEM(source)));
  gimp_image_insert_path(image, path, NULL, gimp_image_get_item_position(image, GIMP_ITEM(source)));
  return path;
}

static gboolean run(GimpRunMode mode, GimpImage *image, GimpDrawable **drawables G_GNUC_UNUSED,
                    GimpProcedureConfig *config, GimpValueArray *results, GError **error) {
  GimpPath *source = find_path(mode, image, config);
  if (!source)
    return ib_fail(error, IB_ERROR_INPUT,
                   _("No path is selected. Select one in the Paths dialog, or pass it as “path”."));

  g_autofree char *name = gimp_item_get_name(GIMP_ITEM(source));
  if (gimp_item_get_image(GIMP_ITEM(source)) != image)
    return ib_fail(error, IB_ERROR_INPUT,
                   _("The path “%s” is in another image. Pass that image with it."), name);
  g_autoptr(GPtrArray) strokes = g_ptr_array_new_with_free_func((GDestroyNotify)ib_curve_free);
  ib_path_read(source, strokes);
  IbPath path = {.item.name = name, .curves = strokes};
  if (strokes->len == 0)
    return ib_fail(error, IB_ERROR_INPUT,
                   _("The path “%s” is empty. Draw in it with the Paths tool first."), name);
  if (!ib_check_path(&path, error) || (mode == GIMP_RUN_INTERACTIVE && !ask_spacing(config)))
    return FALSE;

  double spacing;
  g_object_get(config, "spacing", &spacing, NULL);
  g_autoptr(GPtrArray) curves = resample(&path, spacing, error);
  if (!curves)
    return FALSE;
  ib_return_object(results, GIMP_TYPE_PATH, insert_above(image, source, name, curves));
  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush();
  return TRUE;
}

const IbProcedure ib_resample_procedure = {"plug-in-inbetween-resample", describe, run};
