/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/destinations.h"

#include "core/plan/in-place.h"
#include "core/provenance/path-fingerprint.h"
#include "core/system/threads.h"
#include "plugin/cleanup.h"
#include "plugin/frames.h"
#include "plugin/image-change.h"
#include "plugin/layers.h"
#include "plugin/made-items.h"
#include "plugin/paths.h"

GimpImage *ib_image_new_like(GimpImage *source, int width, int height, gboolean keeps_palette) {
  GimpImageBaseType type = gimp_image_get_base_type(source);
  if (type == GIMP_INDEXED && !keeps_palette)
    type = GIMP_RGB;
  GimpImage *image =
      gimp_image_new_with_precision(width, height, type, gimp_image_get_precision(source));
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
  /* Frames have colours that a palette lacks, unless they are pixel art. That must have been asked
   * for: a script relies on the new image's mode, whatever its keys look like. */
  GimpImage *image =
      ib_image_new_like(source, gimp_image_get_width(source), gimp_image_get_height(source),
                        ib_plan_scene(plan)->settings.pixel_art);
  ib_cleanup_mark(image);
  ib_frames_fill(plan, image, keep_paths);
  ib_cleanup_unmark(image);
  gimp_image_undo_enable(image);
  return image;
}

static void remove_earlier_items(const GPtrArray *items, GimpImage *image) {
  for (guint i = 0; i < items->len; i++) {
    const IbItem *earlier = items->pdata[i];
    GimpItem *item = earlier->origin != IB_ORIGIN_USER ? gimp_item_get_by_id(earlier->id) : NULL;
    if (!item)
      continue;
    if (earlier->origin == IB_ORIGIN_RETOUCHED)
      ib_item_drop_fingerprint(item);
    else if (GIMP_IS_LAYER(item))
      gimp_image_remove_layer(image, GIMP_LAYER(item));
    else
      gimp_image_remove_path(image, GIMP_PATH(item));
  }
}

/* One frame to be hashed and fingerprinted on another thread, while this one reads the next. */
typedef struct {
  IbPixels *pixels;
  IbRect canvas;
  IbContents *contents;
} FingerprintJob;

static void fingerprint_pixels(gpointer data) {
  g_autofree FingerprintJob *job = data;
  g_autoptr(IbPixels) pixels = job->pixels;
  g_autoptr(IbCellGrid) fingerprint = ib_fingerprint_new(pixels, job->canvas);
  *job->contents = (IbContents){ib_pixels_hash(pixels), ib_fingerprint_save(fingerprint)};
}

static void clear_contents(gpointer contents) {
  g_bytes_unref(((IbContents *)contents)->fingerprint);
}

/* The IbContents of the frames as GIMP holds them, which a palette may have changed. */
static GArray *fingerprint_frames(const GArray *frames, const IbSnapshot *snapshot) {
  GArray *contents = g_array_new(FALSE, TRUE, sizeof(IbContents));
  g_array_set_clear_func(contents, clear_contents);
  g_array_set_size(contents, frames->len);
  IbThreads *thread = NULL;
  for (guint i = 0; i < frames->len; i++) {
    FingerprintJob job = {
        ib_layer_read(g_array_index(frames, IbDetachedFrame, i).layer, snapshot->format),
        snapshot->canvas, &g_array_index(contents, IbContents, i)};
    g_clear_pointer(&thread, ib_threads_join);
    thread = ib_threads_start(1, fingerprint_pixels, g_memdup2(&job, sizeof job));
  }
  g_clear_pointer(&thread, ib_threads_join);
  return contents;
}

static void mark_path_made(GimpPath *path) {
  g_autoptr(GPtrArray) curves = g_ptr_array_new_with_free_func((GDestroyNotify)ib_curve_free);
  ib_path_read(path, curves);
  g_autoptr(GBytes) fingerprint = ib_path_fingerprint(curves);
  ib_item_set_made(GIMP_ITEM(path), (IbContents){ib_path_hash(curves), fingerprint});
}

/* Each frame goes just above whatever shows the frame before it. */
static void insert_frames(const IbPlan *plan, GimpImage *image, const GArray *frames,
                          const GArray *contents) {
  const IbLayer *first = ib_in_place_first_key(plan);
  IbStackPlace place =
      first ? ib_place_above(gimp_item_get_by_id(first->item.id)) : (IbStackPlace){0};
  place.position += first != NULL;
  for (guint i = 0; i < frames->len; i++) {
    const IbDetachedFrame *frame = &g_array_index(frames, IbDetachedFrame, i);
    const IbLayer *key = ib_in_place_key_before(plan, frame->index);
    if (key)
      place = ib_place_above(gimp_item_get_by_id(key->item.id));
    ib_frame_insert(frame, image, place);
    ib_item_set_made(GIMP_ITEM(frame->layer), g_array_index(contents, IbContents, i));
    if (ib_in_place_goes_by_time(plan))
      ib_item_set_made_time(GIMP_ITEM(frame->layer),
                            ib_timing_elapsed(ib_plan_timing(plan), frame->index));
    else
      ib_item_set_made_at(GIMP_ITEM(frame->layer), ib_in_place_position(plan, frame->index));
    if (frame->path)
      mark_path_made(frame->path);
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
                         const IbUserChoices *choices) {
  const IbSnapshot *snapshot = ib_plan_scene(plan)->image;
  g_autoptr(GArray) indices = ib_in_place_frames(plan);
  g_autoptr(GArray) frames = ib_frames_make(plan, indices, image, keep_paths);
  g_autoptr(GArray) contents = fingerprint_frames(frames, snapshot);
  g_autofree GimpLayer **selected = selected_user_layers(image);
  g_autofree GimpChannel **channels = gimp_image_get_selected_channels(image);

  /* Cancel kills the plug-in at once, so the button is removed before the image changes. */
  gimp_progress_end();
  gimp_image_undo_group_start(image);
  gimp_image_freeze_layers(image);
  remove_earlier_items(snapshot->layers, image);
  remove_earlier_items(snapshot->paths, image);
  insert_frames(plan, image, frames, contents);
  ib_record_run(snapshot, image);
  if (selected[0])
    gimp_image_set_selected_layers(image, (const GimpLayer **)selected);
  else if (channels[0])
    gimp_image_set_selected_channels(image, (const GimpChannel **)channels);
  ib_user_choices_write(choices, image);
  gimp_image_thaw_layers(image);
  gimp_image_undo_group_end(image);
}
