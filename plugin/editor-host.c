/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/editor-host.h"

#include <glib/gi18n-lib.h>

#include "core/document/settings.h"
#include "core/edit/compare.h"
#include "core/model/report.h"
#include "core/read/write.h"
#include "plugin/dialog-export.h"
#include "plugin/editor-frames.h"
#include "plugin/parasites.h"
#include "plugin/procedures.h"
#include "plugin/read-image.h"
#include "plugin/stopwatch.h"
#include "plugin/write-scene.h"

/* Pixels on a side of the thumbnail by which painting is noticed. */
#define GLANCE_SIDE 64

/* The image that the editor is on. */
typedef struct {
  GimpImage *image;
  IbSceneWriter *writer;
  IbSnapshot *known;   /* as it was last read or saved; or NULL */
  char *digest;        /* see quick_digest() */
  const Babl *format;  /* of the scene's pixels, and of the colours in its settings */
  IbSettings settings; /* the image's, as last reported to the editor */
  GBytes *document;    /* as it was last searched for settings; or NULL */
  GimpProcedureConfig *export;
  IbProgressLink *link;
  GimpColorProfile *profile; /* or NULL */
  double resolution[2];
} HostState;

static void add_items(GChecksum *sum, GimpItem **items) {
  for (GimpItem **item = items; item && *item; item++) {
    int id = gimp_item_get_id(*item);
    g_checksum_update(sum, (const guchar *)&id, sizeof id);
  }
  g_free(items);
}

/* A digest of what is quick to read: the items' ids, the document and a thumbnail. */
static char *quick_digest(GimpImage *image) {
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
  return gimp_image_is_valid(((HostState *)data)->image);
}

gboolean ib_check_anchored(GimpImage *image, GError **error) {
  return !gimp_image_get_floating_sel(image) ||
         ib_fail(error, IB_ERROR_INPUT,
                 _("The image has a floating selection. Anchor it, or make it a new layer, in "
                   "the Layers dialog."));
}

/* Keeps the profile and resolution, for the new image that Save makes if this one is closed. */
static void remember_properties(HostState *state) {
  g_autoptr(GimpColorProfile) profile = gimp_image_get_color_profile(state->image);
  double across, down;
  if (!gimp_image_get_resolution(state->image, &across, &down))
    return;
  state->resolution[0] = across;
  state->resolution[1] = down;
  g_set_object(&state->profile, profile);
}

static void remember_settings(HostState *state, const IbSettings *settings) {
  state->settings = *settings;
  g_clear_pointer(&state->document, g_bytes_unref);
}

static gboolean read_settings(gpointer data, IbSettingsChange *change) {
  HostState *state = data;
  g_autoptr(GBytes) document = ib_image_get_document(state->image);
  if (document && state->document && g_bytes_equal(document, state->document))
    return FALSE;
  g_bytes_unref(state->document);
  state->document = document ? g_bytes_ref(document) : NULL;
  change->before = state->settings;
  /* A document that cannot be read says nothing of the settings, and nor does a closed image. */
  if (!ib_stored_get_settings(document, state->format, &change->after) &&
      (!is_open(state) || !ib_stored_is_readable(document)))
    return FALSE;
  return ib_settings_apply(&state->settings, change);
}

/* Reading pixels can take seconds. Save would delete an item that the user added meanwhile, so the
 * image is read again if its outline has changed by then. */
static IbSnapshot *read_latest(HostState *state, GCancellable *cancellable, GError **error) {
  g_autoptr(IbSnapshot) image = ib_read_image_in_use(state->image, cancellable, error);
  if (!image || !is_open(state))
    return NULL;
  g_autoptr(IbSnapshot) outline = ib_read_outline(state->image);
  return ib_structures_agree(image, outline) || !is_open(state)
             ? g_steal_pointer(&image)
             : ib_read_image_in_use(state->image, cancellable, error);
}

static IbSnapshot *read_changes(gpointer data, gboolean thoroughly, GCancellable *cancellable,
                                GError **error) {
  HostState *state = data;
  if (!ib_check_anchored(state->image, NULL))
    return NULL;
  g_autofree char *before = state->digest;
  state->digest = quick_digest(state->image);
  if (!thoroughly && g_strcmp0(before, state->digest) == 0)
    return NULL;
  remember_properties(state);
  if (cancellable)
    ib_stopwatch_lap("glance");
  g_autoptr(IbSnapshot) image = read_latest(state, cancellable, error);
  if (g_cancellable_is_cancelled(cancellable)) {
    /* A change that this reading would have found is left for the next. */
    g_free(state->digest);
    state->digest = g_steal_pointer(&before);
    return NULL;
  }
  /* The user may have pasted while it was read. */
  gboolean has_changed = image && is_open(state) && ib_check_anchored(state->image, NULL) &&
                         !(state->known && ib_snapshots_agree(state->known, image));
  return has_changed ? g_steal_pointer(&image) : NULL;
}

static void start_from(gpointer data, IbSnapshot *image) {
  HostState *state = data;
  g_clear_pointer(&state->known, ib_snapshot_unref);
  g_clear_pointer(&state->writer, ib_scene_writer_free);
  state->known = image ? ib_snapshot_ref(image) : NULL;
  state->writer = ib_scene_writer_new(state->image, TRUE);
  if (!image)
    return;
  state->format = image->format;
  IbSettings settings;
  ib_stored_get_settings(image->document, image->format, &settings);
  remember_settings(state, &settings);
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

/* Saves a written scene in a new image and displays it. Returns that image's writer, or NULL on
 * failure. */
static IbSceneWriter *save_to_new_image(const HostState *state, const IbSnapshot *items,
                                        const char *document, GimpImage **image, GError **error) {
  GimpImage *fresh = gimp_image_new_with_precision(items->canvas.width, items->canvas.height,
                                                   GIMP_RGB, precision_of(items->format));
  gimp_image_undo_disable(fresh);
  gimp_image_set_resolution(fresh, state->resolution[0], state->resolution[1]);
  if (state->profile && gimp_color_profile_is_rgb(state->profile))
    gimp_image_set_color_profile(fresh, state->profile);
  gimp_image_undo_enable(fresh);
  g_autoptr(IbSceneWriter) writer = ib_scene_writer_new(fresh, FALSE);
  if (!ib_scene_writer_save(writer, items, document, error)) {
    gimp_image_delete(fresh);
    return NULL;
  }
  gimp_display_new(fresh);
  gimp_displays_flush();
  if (image)
    g_set_object(image, fresh);
  return g_steal_pointer(&writer);
}

static void reread_image(HostState *state) {
  if (!is_open(state))
    return;
  g_clear_pointer(&state->known, ib_snapshot_unref);
  g_free(state->digest);
  state->digest = quick_digest(state->image);
  state->known = ib_read_image_in_use(state->image, NULL, NULL);
}

static gboolean save(gpointer data, const IbScene *scene, const IbSnapshot *items,
                     const char *document, GError **error) {
  HostState *state = data;
  if (is_open(state)) {
    if (!ib_check_anchored(state->image, error))
      return FALSE;
    gboolean is_saved = ib_scene_writer_save(state->writer, items, document, error);
    if (is_saved)
      remember_settings(state, &scene->settings);
    reread_image(state);
    if (is_open(state))
      return is_saved;
    g_clear_error(error);
  }
  IbSceneWriter *writer = save_to_new_image(state, items, document, &state->image, error);
  if (!writer)
    return FALSE;
  ib_scene_writer_free(state->writer);
  state->writer = writer;
  remember_settings(state, &scene->settings);
  reread_image(state);
  return TRUE;
}

static gboolean open_copy(gpointer data, const IbScene *scene, GError **error) {
  if (scene) {
    g_autofree char *document = NULL;
    g_autoptr(IbSnapshot) items = ib_write_scene(scene, &document, error);
    g_autoptr(IbSceneWriter) writer =
        items ? save_to_new_image(data, items, document, NULL, error) : NULL;
    return writer != NULL;
  }
  gimp_display_new(gimp_image_duplicate(((HostState *)data)->image));
  gimp_displays_flush();
  return TRUE;
}

/* Takes over the colour. */
static GdkRGBA to_rgba(GeglColor *color) {
  double rgba[4];
  gegl_color_get_pixel(color, babl_format("R'G'B'A double"), rgba);
  g_object_unref(color);
  return (GdkRGBA){rgba[0], rgba[1], rgba[2], rgba[3]};
}

static void read_colors(gpointer data G_GNUC_UNUSED, GdkRGBA *foreground, GdkRGBA *background) {
  *foreground = to_rgba(gimp_context_get_foreground());
  *background = to_rgba(gimp_context_get_background());
}

static void show_help(gpointer data G_GNUC_UNUSED) {
  gimp_help(NULL, ib_editor_procedure.name);
}

static char *make_frames(gpointer data, GError **error) {
  const HostState *state = data;
  return ib_editor_make_frames(state->image, state->link, error);
}

static double read_progress(gpointer data) {
  return ib_progress_link_read(((HostState *)data)->link);
}

static void cancel(gpointer data) {
  ib_progress_link_cancel(((HostState *)data)->link);
}

static GFile *suggest_export(gpointer data) {
  const HostState *state = data;
  GFile *file = NULL;
  ib_export_suggest_file(state->export, state->image);
  g_object_get(state->export, "file", &file, NULL);
  return file;
}

static gboolean ask_export(gpointer data, GFile *file, GtkWindow *parent) {
  return ib_editor_ask_export(((HostState *)data)->export, file, parent);
}

static char *export(gpointer data, GError **error) {
  const HostState *state = data;
  return ib_editor_export(state->export, state->image, state->link, error);
}

IbHost *ib_editor_host_new(GimpImage *image, IbSnapshot *snapshot) {
  HostState *state = g_new0(HostState, 1);
  state->image = g_object_ref(image);
  state->export = ib_editor_export_config_new();
  state->link = ib_progress_link_new();
  remember_properties(state);
  start_from(state, snapshot);
  IbHost host = {.data = state,
                 .recovery_folder = g_build_filename(gimp_directory(), "inbetween", NULL),
                 .is_open = is_open,
                 .read_settings = read_settings,
                 .read_changes = read_changes,
                 .read_colors = read_colors,
                 .show_help = show_help,
                 .start_from = start_from,
                 .save = save,
                 .open_copy = open_copy,
                 .make_frames = make_frames,
                 .suggest_export = suggest_export,
                 .ask_export = ask_export,
                 .export = export,
                 .read_progress = read_progress,
                 .cancel = cancel};
  return g_memdup2(&host, sizeof host);
}

void ib_editor_host_free(IbHost *host) {
  HostState *state = host->data;
  ib_scene_writer_free(state->writer);
  g_clear_pointer(&state->known, ib_snapshot_unref);
  g_clear_object(&state->profile);
  g_object_unref(state->export);
  ib_progress_link_free(state->link);
  g_object_unref(state->image);
  g_bytes_unref(state->document);
  g_free(state->digest);
  g_free(state);
  g_free(host->recovery_folder);
  g_free(host);
}
