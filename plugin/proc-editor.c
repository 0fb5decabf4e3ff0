/* SPDX-License-Identifier: GPL-3.0-or-later */

#include <glib/gi18n-lib.h>
#include <libgimp/gimpui.h>

#include "core/edit/work-read.h"
#include "core/edit/work-write.h"
#include "core/model/report.h"
#include "plugin/editor-frames.h"
#include "plugin/procedures.h"
#include "plugin/read-image.h"
#include "plugin/write-work.h"
#include "ui/editor/editor.h"

/* Pixels on a side of the thumbnail by which painting is noticed. */
#define GLANCE_SIDE 64

/* The image that the editor is on. */
typedef struct {
  GimpImage *image;
  IbWorkWriter *writer;
  IbSnapshot *known; /* as it was last read or saved; or NULL */
  char *glance;      /* see take_glance() */
  GimpProcedureConfig *export;
  GimpColorProfile *profile; /* or NULL */
  double resolution[2];
} Link;

static void describe(GimpProcedure *procedure) {
  gimp_procedure_set_menu_label(procedure, _("Animation _Editor…"));
  gimp_procedure_add_menu_path(procedure, IB_MENU);
  gimp_procedure_set_documentation(
      procedure, _("Draw, pose, time and play an animation in one window"),
      _("Opens the Animation Editor, which saves its keys in the image as layers and paths. It "
        "needs a display."),
      NULL);
}

static void add_items(GChecksum *sum, GimpItem **items) {
  for (GimpItem **item = items; item && *item; item++) {
    int id = gimp_item_get_id(*item);
    g_checksum_update(sum, (const guchar *)&id, sizeof id);
  }
  g_free(items);
}

/* A digest of what is quick to get. */
static char *take_glance(GimpImage *image) {
  g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
  add_items(sum, (GimpItem **)gimp_image_get_layers(image));
  add_items(sum, (GimpItem **)gimp_image_get_paths(image));
  int width = GLANCE_SIDE, height = GLANCE_SIDE, depth = 0;
  g_autoptr(GBytes) pixels = gimp_image_get_thumbnail_data(image, &width, &height, &depth);
  if (pixels)
    g_checksum_update(sum, g_bytes_get_data(pixels, NULL), (gssize)g_bytes_get_size(pixels));
  return g_strdup(g_checksum_get_string(sum));
}

static gboolean is_open(gpointer data) {
  return gimp_image_is_valid(((Link *)data)->image);
}

/* Saving puts layers in order, and GIMP lets none go above a floating selection. */
static gboolean check_anchored(GimpImage *image, GError **error) {
  return !gimp_image_get_floating_sel(image) ||
         ib_fail(error, IB_ERROR_INPUT,
                 _("The image has a floating selection. Anchor it, or make it a new layer, in "
                   "the Layers dialog."));
}

/* A new image may have to stand in for this one after it has been closed. */
static void note_properties(Link *link) {
  g_autoptr(GimpColorProfile) profile = gimp_image_get_color_profile(link->image);
  double across, down;
  if (!gimp_image_get_resolution(link->image, &across, &down))
    return;
  link->resolution[0] = across;
  link->resolution[1] = down;
  g_set_object(&link->profile, profile);
}

static IbSnapshot *read_changes(gpointer data, gboolean thoroughly) {
  Link *link = data;
  if (!check_anchored(link->image, NULL))
    return NULL;
  g_autofree char *before = link->glance;
  link->glance = take_glance(link->image);
  if (!thoroughly && g_strcmp0(before, link->glance) == 0)
    return NULL;
  note_properties(link);
  g_autoptr(IbSnapshot) image = ib_read_image_in_use(link->image);
  gboolean is_news = is_open(link) && !(link->known && ib_snapshots_agree(link->known, image));
  return is_news ? g_steal_pointer(&image) : NULL;
}

static void start_from(gpointer data, IbSnapshot *image) {
  Link *link = data;
  g_clear_pointer(&link->known, ib_snapshot_unref);
  g_clear_pointer(&link->writer, ib_work_writer_free);
  link->known = image ? ib_snapshot_ref(image) : NULL;
  link->writer = ib_work_writer_new(link->image, TRUE);
}

/* The precision that holds pixels of the format. */
static GimpPrecision precision_of(const Babl *format) {
  const char *type = babl_get_name(babl_format_get_type(format, 0));
  gboolean is_linear = (babl_get_model_flags(format) & BABL_MODEL_FLAG_LINEAR) != 0;
  if (g_str_equal(type, "u8"))
    return is_linear ? GIMP_PRECISION_U8_LINEAR : GIMP_PRECISION_U8_NON_LINEAR;
  if (g_str_equal(type, "u16"))
    return is_linear ? GIMP_PRECISION_U16_LINEAR : GIMP_PRECISION_U16_NON_LINEAR;
  return is_linear ? GIMP_PRECISION_FLOAT_LINEAR : GIMP_PRECISION_FLOAT_NON_LINEAR;
}

/* Shows a new image that holds the work, and returns its writer. */
static IbWorkWriter *save_anew(const Link *link, const IbWork *work, GimpImage **image,
                               GError **error) {
  const IbSnapshot *model = work->image;
  GimpImage *fresh = gimp_image_new_with_precision(model->canvas.width, model->canvas.height,
                                                   GIMP_RGB, precision_of(model->format));
  gimp_image_undo_disable(fresh);
  gimp_image_set_resolution(fresh, link->resolution[0], link->resolution[1]);
  if (link->profile && gimp_color_profile_is_rgb(link->profile))
    gimp_image_set_color_profile(fresh, link->profile);
  gimp_image_undo_enable(fresh);
  g_autoptr(IbWorkWriter) writer = ib_work_writer_new(fresh, FALSE);
  if (!ib_work_writer_save(writer, work, error)) {
    gimp_image_delete(fresh);
    return NULL;
  }
  gimp_display_new(fresh);
  gimp_displays_flush();
  if (image)
    g_set_object(image, fresh);
  return g_steal_pointer(&writer);
}

static void take_stock(Link *link) {
  if (!is_open(link))
    return;
  g_clear_pointer(&link->known, ib_snapshot_unref);
  g_free(link->glance);
  link->glance = take_glance(link->image);
  link->known = ib_read_image_in_use(link->image);
}

static gboolean save(gpointer data, const IbWork *work, GError **error) {
  Link *link = data;
  if (is_open(link)) {
    if (!check_anchored(link->image, error))
      return FALSE;
    gboolean is_saved = ib_work_writer_save(link->writer, work, error);
    take_stock(link);
    if (is_open(link))
      return is_saved;
    g_clear_error(error);
  }
  IbWorkWriter *writer = save_anew(link, work, &link->image, error);
  if (!writer)
    return FALSE;
  ib_work_writer_free(link->writer);
  link->writer = writer;
  take_stock(link);
  return TRUE;
}

static gboolean open_copy(gpointer data, const IbWork *work, GError **error) {
  if (work) {
    g_autoptr(IbWorkWriter) writer = save_anew(data, work, NULL, error);
    return writer != NULL;
  }
  gimp_display_new(gimp_image_duplicate(((Link *)data)->image));
  gimp_displays_flush();
  return TRUE;
}

static gboolean make_frames(gpointer data, const IbSettings *settings, GError **error) {
  return ib_editor_make_frames(((Link *)data)->image, settings, error);
}

static gboolean ask_export(gpointer data, GFile *file, GtkWindow *parent) {
  return ib_editor_ask_export(((Link *)data)->export, file, parent);
}

static char *export(gpointer data, const IbSettings *settings, GError **error) {
  const Link *link = data;
  return ib_editor_export(link->export, link->image, settings, error);
}

static gboolean run(GimpRunMode mode, GimpImage *image, GimpDrawable **drawables G_GNUC_UNUSED,
                    GimpProcedureConfig *config G_GNUC_UNUSED,
                    GimpValueArray *results G_GNUC_UNUSED, GError **error) {
  if (mode == GIMP_RUN_NONINTERACTIVE)
    return ib_fail(error, IB_ERROR_HOST,
                   _("The Animation Editor is a window, and cannot run in batch. Use "
                     "plug-in-inbetween and plug-in-inbetween-set-document there."));
  if (!check_anchored(image, error))
    return FALSE;
  g_autoptr(IbSnapshot) snapshot = ib_read_job(image, NULL, IB_JOB_DRAW, error);
  if (!snapshot)
    return FALSE;
  g_autoptr(IbWork) work = ib_work_read(snapshot, error);
  if (!work)
    return FALSE;

  /* The image may be closed at any moment, and the editor tells of that in its own words. */
  gimp_plug_in_set_pdb_error_handler(gimp_get_plug_in(), GIMP_PDB_ERROR_HANDLER_PLUGIN);
  gimp_ui_init("inbetween");
  Link link = {.image = g_object_ref(image), .export = ib_editor_export_config_new()};
  note_properties(&link);
  start_from(&link, snapshot);
  g_autofree char *rescue_folder = g_build_filename(gimp_directory(), "inbetween", NULL);
  ib_editor_run(work, &(IbHost){&link, rescue_folder, is_open, read_changes, start_from, save,
                                open_copy, make_frames, ask_export, export});
  ib_work_writer_free(link.writer);
  g_clear_pointer(&link.known, ib_snapshot_unref);
  g_clear_object(&link.profile);
  g_object_unref(link.export);
  g_object_unref(link.image);
  g_free(link.glance);
  return TRUE;
}

const IbProcedure ib_editor_procedure = {"plug-in-inbetween-editor", describe, run};
