/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/editor-host.h"

#include <glib/gi18n-lib.h>

#include "core/document/settings.h"
#include "core/edit/compare.h"
#include "core/model/report.h"
#include "plugin/editor-frames.h"
#include "plugin/parasites.h"
#include "plugin/read-image.h"
#include "plugin/write-scene.h"

/* Pixels on a side of the thumbnail by which painting is noticed. */
#define GLANCE_SIDE 64

/* The image that the editor is on. */
typedef struct {
  GimpImage *image;
  IbSceneWriter *writer;
  IbSnapshot *known;   /* as it was last read or saved; or NULL */
  char *glance;        /* see take_glance() */
  const Babl *format;  /* of the works' pixels, and so of the colours in their settings */
  IbSettings settings; /* the image's, as the editor last heard of them */
  GBytes *document;    /* as it was last searched for settings; or NULL */
  GimpProcedureConfig *export;
  GimpColorProfile *profile; /* or NULL */
  double resolution[2];
} Link;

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
  g_autoptr(GBytes) document = ib_image_get_document(image);
  if (document)
    g_checksum_update(sum, g_bytes_get_data(document, NULL), (gssize)g_bytes_get_size(document));
  int width = GLANCE_SIDE, height = GLANCE_SIDE, depth = 0;
  g_autoptr(GBytes) pixels = gimp_image_get_thumbnail_data(image, &width, &height, &depth);
  if (pixels)
    g_checksum_update(sum, g_bytes_get_data(pixels, NULL), (gssize)g_bytes_get_size(pixels));
  return g_strdup(g_checksum_get_string(sum));
}

static gboolean is_open(gpointer data) {
  return gimp_image_is_valid(((Link *)data)->image);
}

gboolean ib_check_anchored(GimpImage *image, GError **error) {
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

static void note_settings(Link *link, const IbSettings *settings) {
  link->settings = *settings;
  g_clear_pointer(&link->document, g_bytes_unref);
}

static gboolean read_settings(gpointer data, IbSettingsChange *change) {
  Link *link = data;
  g_autoptr(GBytes) document = ib_image_get_document(link->image);
  if (document && link->document && g_bytes_equal(document, link->document))
    return FALSE;
  g_bytes_unref(link->document);
  link->document = document ? g_bytes_ref(document) : NULL;
  change->before = link->settings;
  /* A document that cannot be read says nothing of the settings, and nor does a closed image. */
  if (!ib_stored_get_settings(document, link->format, &change->after) &&
      (!is_open(link) || !ib_stored_is_readable(document)))
    return FALSE;
  return ib_settings_apply(&link->settings, change);
}

/* Reading pixels can take seconds. Save would delete an item that the user added meanwhile, so the
 * image is read again if its outline has changed by then. */
static IbSnapshot *read_latest(Link *link, GError **error) {
  g_autoptr(IbSnapshot) image = ib_read_image_in_use(link->image, error);
  if (!image || !is_open(link))
    return NULL;
  g_autoptr(IbSnapshot) outline = ib_read_outline(link->image);
  return ib_structures_agree(image, outline) || !is_open(link)
             ? g_steal_pointer(&image)
             : ib_read_image_in_use(link->image, error);
}

static IbSnapshot *read_changes(gpointer data, gboolean thoroughly, GError **error) {
  Link *link = data;
  if (!ib_check_anchored(link->image, NULL))
    return NULL;
  g_autofree char *before = link->glance;
  link->glance = take_glance(link->image);
  if (!thoroughly && g_strcmp0(before, link->glance) == 0)
    return NULL;
  note_properties(link);
  g_autoptr(IbSnapshot) image = read_latest(link, error);
  /* The user may have pasted while it was read. */
  gboolean is_news = image && is_open(link) && ib_check_anchored(link->image, NULL) &&
                     !(link->known && ib_snapshots_agree(link->known, image));
  return is_news ? g_steal_pointer(&image) : NULL;
}

static void start_from(gpointer data, IbSnapshot *image) {
  Link *link = data;
  g_clear_pointer(&link->known, ib_snapshot_unref);
  g_clear_pointer(&link->writer, ib_scene_writer_free);
  link->known = image ? ib_snapshot_ref(image) : NULL;
  link->writer = ib_scene_writer_new(link->image, TRUE);
  if (!image)
    return;
  link->format = image->format;
  IbSettings settings;
  ib_stored_get_settings(image->document, image->format, &settings);
  note_settings(link, &settings);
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
static IbSceneWriter *save_anew(const Link *link, const IbScene *scene, GimpImage **image,
                                GError **error) {
  const IbSnapshot *model = scene->image;
  GimpImage *fresh = gimp_image_new_with_precision(model->canvas.width, model->canvas.height,
                                                   GIMP_RGB, precision_of(model->format));
  gimp_image_undo_disable(fresh);
  gimp_image_set_resolution(fresh, link->resolution[0], link->resolution[1]);
  if (link->profile && gimp_color_profile_is_rgb(link->profile))
    gimp_image_set_color_profile(fresh, link->profile);
  gimp_image_undo_enable(fresh);
  g_autoptr(IbSceneWriter) writer = ib_scene_writer_new(fresh, FALSE);
  if (!ib_scene_writer_save(writer, scene, error)) {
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
  link->known = ib_read_image_in_use(link->image, NULL);
}

static gboolean save(gpointer data, const IbScene *scene, GError **error) {
  Link *link = data;
  if (is_open(link)) {
    if (!ib_check_anchored(link->image, error))
      return FALSE;
    gboolean is_saved = ib_scene_writer_save(link->writer, scene, error);
    if (is_saved)
      note_settings(link, &scene->settings);
    take_stock(link);
    if (is_open(link))
      return is_saved;
    g_clear_error(error);
  }
  IbSceneWriter *writer = save_anew(link, scene, &link->image, error);
  if (!writer)
    return FALSE;
  ib_scene_writer_free(link->writer);
  link->writer = writer;
  note_settings(link, &scene->settings);
  take_stock(link);
  return TRUE;
}

static gboolean open_copy(gpointer data, const IbScene *scene, GError **error) {
  if (scene) {
    g_autoptr(IbSceneWriter) writer = save_anew(data, scene, NULL, error);
    return writer != NULL;
  }
  gimp_display_new(gimp_image_duplicate(((Link *)data)->image));
  gimp_displays_flush();
  return TRUE;
}

static char *make_frames(gpointer data, GError **error) {
  return ib_editor_make_frames(((Link *)data)->image, error);
}

static gboolean ask_export(gpointer data, GFile *file, GtkWindow *parent) {
  return ib_editor_ask_export(((Link *)data)->export, file, parent);
}

static char *export(gpointer data, GError **error) {
  const Link *link = data;
  return ib_editor_export(link->export, link->image, error);
}

IbHost *ib_editor_host_new(GimpImage *image, IbSnapshot *snapshot) {
  Link *link = g_new0(Link, 1);
  link->image = g_object_ref(image);
  link->export = ib_editor_export_config_new();
  note_properties(link);
  start_from(link, snapshot);
  IbHost host = {.data = link,
                 .rescue_folder = g_build_filename(gimp_directory(), "inbetween", NULL),
                 .is_open = is_open,
                 .read_settings = read_settings,
                 .read_changes = read_changes,
                 .start_from = start_from,
                 .save = save,
                 .open_copy = open_copy,
                 .make_frames = make_frames,
                 .ask_export = ask_export,
                 .export = export};
  return g_memdup2(&host, sizeof host);
}

void ib_editor_host_free(IbHost *host) {
  Link *link = host->data;
  ib_scene_writer_free(link->writer);
  g_clear_pointer(&link->known, ib_snapshot_unref);
  g_clear_object(&link->profile);
  g_object_unref(link->export);
  g_object_unref(link->image);
  g_bytes_unref(link->document);
  g_free(link->glance);
  g_free(link);
  g_free(host->rescue_folder);
  g_free(host);
}
