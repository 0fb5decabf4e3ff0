/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/destinations.h"

#include "core/anim/in-place.h"
#include "plugin/frames.h"
#include "plugin/layers.h"
#include "plugin/leftovers.h"
#include "plugin/parasites.h"
#include "plugin/paths.h"

/* Frames have colours that a palette lacks, unless they are pixel art. */
static GimpImage *new_image_like(GimpImage *source, gboolean pixel_art) {
  GimpImageBaseType type = gimp_image_get_base_type(source);
  if (type == GIMP_INDEXED && !pixel_art)
    type = GIMP_RGB;
  GimpImage *image =
      gimp_image_new_with_precision(gimp_image_get_width(source), gimp_image_get_height(source),
                                    type, gimp_image_get_precision(source));
  gimp_image_undo_disable(image);

  double across, down;
  gimp_image_get_resolution(source, &across, &down);
  gimp_image_set_resolution(image, across, down);
  gimp_image_set_unit(image, gimp_image_get_unit(source));
  g_autoptr(GimpColorProfile) profile = gimp_image_get_color_profile(source);
  if (profile)
    gimp_image_set_color_profile(image, profile);
  if (type == GIMP_INDEXED)
    gimp_image_set_palette(image, gimp_image_get_palette(source));
  return image;
}

GimpImage *ib_write_new_image(const IbPlan *plan, GimpImage *source, gboolean keep_paths) {
  GimpImage *image = new_image_like(source, ib_plan_scene(plan)->settings.pixel_art);
  ib_leftovers_mark(image);
  ib_frames_fill(plan, image, keep_paths);
  ib_leftovers_unmark(image);
  gimp_image_undo_enable(image);
  return image;
}

static void remove_earlier_frames(const IbSnapshot *snapshot, GimpImage *image) {
  for (guint i = 0; i < snapshot->layers->len; i++) {
    const IbItem *layer = snapshot->layers->pdata[i];
    if (layer->origin == IB_ORIGIN_MADE)
      gimp_image_remove_layer(image, gimp_layer_get_by_id(layer->id));
  }
  for (guint i = 0; i < snapshot->paths->len; i++) {
    const IbItem *path = snapshot->paths->pdata[i];
    if (path->origin == IB_ORIGIN_MADE)
      gimp_image_remove_path(image, gimp_path_get_by_id(path->id));
  }
}

/* Hashed as GIMP holds them, which a palette may have changed. */
static guint64 *hash_frames(const GArray *frames, const Babl *format) {
  guint64 *hashes = g_new(guint64, frames->len);
  for (guint i = 0; i < frames->len; i++) {
    g_autoptr(IbPixels) pixels =
        ib_layer_read(g_array_index(frames, IbLooseFrame, i).layer, format);
    hashes[i] = ib_pixels_hash(pixels);
  }
  return hashes;
}

static void note_path(GimpPath *path) {
  g_autoptr(GPtrArray) curves = g_ptr_array_new_with_free_func((GDestroyNotify)ib_curve_free);
  ib_path_read(path, curves);
  ib_item_set_made(GIMP_ITEM(path), ib_path_hash(curves));
}

/* Each frame goes just above whatever shows the frame before it. */
static void insert_frames(const IbPlan *plan, GimpImage *image, const GArray *frames,
                          const guint64 *hashes) {
  const IbLayer *first = ib_in_place_first_key(plan);
  int position =
      first ? gimp_image_get_item_position(image, gimp_item_get_by_id(first->item.id)) + 1 : 0;
  for (guint i = 0; i < frames->len; i++) {
    const IbLooseFrame *frame = &g_array_index(frames, IbLooseFrame, i);
    const IbLayer *key = ib_in_place_key_before(plan, frame->index);
    if (key)
      position = gimp_image_get_item_position(image, gimp_item_get_by_id(key->item.id));
    ib_frame_insert(frame, image, position);
    ib_item_set_made(GIMP_ITEM(frame->layer), hashes[i]);
    ib_item_set_made_at(GIMP_ITEM(frame->layer), ib_in_place_position(plan, frame->index));
    if (frame->path)
      note_path(frame->path);
  }
}

static GimpLayer **selected_user_layers(GimpImage *image) {
  GimpLayer **layers = gimp_image_get_selected_layers(image);
  guint kept = 0;
  for (guint i = 0; layers[i]; i++)
    if (!ib_item_was_made(GIMP_ITEM(layers[i])))
      layers[kept++] = layers[i];
  layers[kept] = NULL;
  return layers;
}

void ib_write_this_image(const IbPlan *plan, GimpImage *image, gboolean keep_paths,
                         const IbChoices *choices) {
  const IbSnapshot *snapshot = ib_plan_scene(plan)->snapshot;
  g_autoptr(GArray) indices = ib_in_place_frames(plan);
  g_autoptr(GArray) frames = ib_frames_make(plan, indices, image, keep_paths);
  g_autofree guint64 *hashes = hash_frames(frames, snapshot->format);
  g_autofree GimpLayer **selected = selected_user_layers(image);
  g_autofree GimpChannel **channels = gimp_image_get_selected_channels(image);

  /* Cancel kills the plug-in where it stands, so its button goes before the image changes. */
  gimp_progress_end();
  gimp_image_undo_group_start(image);
  gimp_image_freeze_layers(image);
  remove_earlier_frames(snapshot, image);
  insert_frames(plan, image, frames, hashes);
  if (selected[0])
    gimp_image_set_selected_layers(image, (const GimpLayer **)selected);
  else if (channels[0])
    gimp_image_set_selected_channels(image, (const GimpChannel **)channels);
  ib_choices_write(choices, image);
  gimp_image_thaw_layers(image);
  gimp_image_undo_group_end(image);
}
