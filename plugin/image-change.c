/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "plugin/image-change.h"

#include "core/provenance/path-fingerprint.h"
#include "core/provenance/registration.h"
#include "plugin/made-items.h"

static gboolean moves_nothing(const IbImageChange *change) {
  return ib_affine_distance(change->transform, ib_affine_identity(), change->before) == 0;
}

/* If the image has not changed, only an item's exact hash can show that it is untouched. */
static gboolean is_no_change(const IbImageChange *change) {
  return moves_nothing(change) && !change->converts &&
         ib_rect_covers(change->after, change->before);
}

static IbCellGrid *load_fingerprint(const IbLayer *layer, IbRect canvas) {
  GimpItem *item = gimp_item_get_by_id(layer->item.id);
  g_autoptr(GBytes) stored = item ? ib_item_get_fingerprint(item) : NULL;
  return stored ? ib_fingerprint_load(stored, canvas) : NULL;
}

gboolean ib_change_explains_layer(const IbImageChange *change, const IbLayer *layer) {
  g_autoptr(IbCellGrid) fingerprint = load_fingerprint(layer, change->before);
  return fingerprint && !is_no_change(change) &&
         ib_fingerprint_matches(fingerprint, layer->picture.pixels, layer->bounds, change);
}

gboolean ib_change_explains_path(const IbImageChange *change, const IbPath *path) {
  GimpItem *item = gimp_item_get_by_id(path->item.id);
  g_autoptr(GBytes) stored = item ? ib_item_get_fingerprint(item) : NULL;
  return stored && ib_path_fingerprint_matches(stored, path->curves, change);
}

void ib_record_run(const IbSnapshot *snapshot, GimpImage *image) {
  g_autoptr(GArray) hashes = g_array_new(FALSE, FALSE, sizeof(IbDigest));
  for (guint i = 0; i < snapshot->layers->len; i++) {
    const IbLayer *layer = snapshot->layers->pdata[i];
    if (layer->picture.pixels)
      g_array_append_vals(hashes, &(IbDigest){ib_pixels_hash(layer->picture.pixels)}, 1);
  }
  for (guint i = 0; i < snapshot->paths->len; i++) {
    const IbPath *path = snapshot->paths->pdata[i];
    if (path->item.origin != IB_ORIGIN_MADE)
      g_array_append_vals(hashes, &(IbDigest){ib_path_hash(path->curves)}, 1);
  }
  ib_image_set_run_record(image,
                          &(IbRunRecord){snapshot->canvas, ib_image_encoding(image), hashes});
}

static gboolean is_recorded(const IbRunRecord *record, IbDigest hash) {
  for (guint i = 0; i < record->user_hashes->len; i++)
    if (g_array_index(record->user_hashes, IbDigest, i) == hash)
      return TRUE;
  return FALSE;
}

static gboolean would_alter_layer(const IbImageChange *change, const IbLayer *layer) {
  g_autoptr(IbCellGrid) own = ib_fingerprint_new(layer->picture.pixels, change->before);
  return !ib_fingerprint_matches(own, layer->picture.pixels, layer->bounds, change);
}

static gboolean would_alter_path(const IbImageChange *change, const IbPath *path) {
  g_autoptr(GBytes) own = ib_path_fingerprint(path->curves);
  return !ib_path_fingerprint_matches(own, path->curves, change);
}

/* Whether one of the user's items is unchanged, though the change would have altered it. */
static gboolean is_contradicted(const IbImageChange *change, const IbSnapshot *snapshot,
                                const IbRunRecord *record) {
  if (moves_nothing(change))
    return FALSE;
  for (guint i = 0; i < snapshot->paths->len; i++) {
    const IbPath *path = snapshot->paths->pdata[i];
    if (path->item.origin == IB_ORIGIN_USER && is_recorded(record, ib_path_hash(path->curves)) &&
        would_alter_path(change, path))
      return TRUE;
  }
  for (guint i = 0; i < snapshot->layers->len; i++) {
    const IbLayer *layer = snapshot->layers->pdata[i];
    if (layer->item.origin == IB_ORIGIN_USER && layer->picture.pixels &&
        is_recorded(record, ib_pixels_hash(layer->picture.pixels)) &&
        would_alter_layer(change, layer))
      return TRUE;
  }
  return FALSE;
}

/* Estimates the change's transform from frames spread over the animation. Returns FALSE if none has
 * a fingerprint. */
static gboolean register_layers(const IbSnapshot *snapshot, IbPixelReader *reader,
                                const GArray *indices, IbImageChange *change) {
  IbFrameSample samples[IB_MAX_FRAME_SAMPLES];
  guint n = 0;
  for (guint i = 0; i < indices->len; i++) {
    if (i * IB_MAX_FRAME_SAMPLES < n * indices->len)
      continue;
    guint index = g_array_index(indices, guint, i);
    const IbLayer *layer = snapshot->layers->pdata[index];
    IbCellGrid *fingerprint = load_fingerprint(layer, change->before);
    if (fingerprint) {
      ib_pixel_reader_read(reader, index);
      samples[n++] = (IbFrameSample){fingerprint, layer->picture.pixels, layer->bounds};
    }
  }
  if (n > 0)
    change->transform = ib_register_frames(samples, n, change);

  /* If one frame matches exactly, the change was lossless, so the others must match exactly too. */
  IbImageChange exact = *change;
  exact.is_exact = TRUE;
  for (const IbFrameSample *sample = samples; sample < samples + n; sample++) {
    change->is_exact |=
        sample->pixels && !ib_pixels_are_blank(sample->pixels) &&
        ib_fingerprint_matches(sample->fingerprint, sample->pixels, sample->bounds, &exact);
    ib_cell_grid_free(sample->fingerprint);
  }
  return n > 0;
}

/* Of the layers' change and its three flips, the one that accounts for the most kept paths. */
static IbImageChange register_paths(const IbSnapshot *snapshot, const IbImageChange *of_layers,
                                    const IbRunRecord *record) {
  IbImageChange best = *of_layers, trial = best;
  IbPoint centre = ib_rect_centre(trial.before);
  for (guint flip = 0, most = 0; flip < 4; flip++) {
    IbAffine mirror = {.x = ib_point(flip & 1 ? -1 : 1, 0), .y = ib_point(0, flip & 2 ? -1 : 1)};
    trial.transform =
        ib_affine_then(ib_affine_through(mirror, centre, centre), of_layers->transform);
    guint count = 0;
    for (guint i = 0; i < snapshot->paths->len; i++) {
      const IbPath *path = snapshot->paths->pdata[i];
      count += path->item.origin != IB_ORIGIN_USER && ib_change_explains_path(&trial, path);
    }
    if (count > most && !is_contradicted(&trial, snapshot, record)) {
      most = count;
      best = trial;
    }
  }
  return best;
}

IbRecoveredChange *ib_recover_change(const IbSnapshot *snapshot, GimpImage *image,
                                     IbPixelReader *reader, const GArray *indices) {
  IbRunRecord record;
  if (!ib_image_get_run_record(image, &record))
    return NULL;
  g_autoptr(GArray) palette = ib_image_palette(image);
  IbImageChange change = {.before = record.canvas,
                          .after = snapshot->canvas,
                          .converts = record.encoding != ib_image_encoding(image),
                          .is_gray = gimp_image_get_base_type(image) == GIMP_GRAY,
                          .palette = palette};
  IbRecoveredChange *recovered = NULL;
  if (register_layers(snapshot, reader, indices, &change) &&
      !is_contradicted(&change, snapshot, &record)) {
    recovered = g_new(IbRecoveredChange, 1);
    *recovered = (IbRecoveredChange){change, register_paths(snapshot, &change, &record),
                                     g_steal_pointer(&palette)};
  }
  g_array_unref(record.user_hashes);
  return recovered;
}

void ib_recovered_change_free(IbRecoveredChange *change) {
  g_clear_pointer(&change->palette, g_array_unref);
  g_free(change);
}
