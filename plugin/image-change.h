/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/provenance/fingerprint.h"
#include "plugin/read-pixels.h"

/* A change to the whole image, such as a scale, flip or conversion, since the latest run put
 * in-betweens in it. Items that it explains were not retouched. */
typedef struct {
  IbImageChange of_layers;
  IbImageChange of_paths; /* may add a flip that symmetrical frames do not show */
  GArray *palette;        /* borrowed by both changes; or NULL */
} IbRecoveredChange;

/* Recovers it from the in-betweens at `indices` (guint) in the snapshot, whose other layers must
 * have been read. NULL if there is no record of that run, or if the user's own layers or paths show
 * that it was not the whole image that changed. */
IbRecoveredChange *ib_recover_change(const IbSnapshot *snapshot, GimpImage *image,
                                     IbPixelReader *reader, const GArray *indices);
void ib_recovered_change_free(IbRecoveredChange *change);

/* Whether the change accounts for the contents of an item that we made. */
gboolean ib_change_explains_layer(const IbImageChange *change, const IbLayer *layer);
gboolean ib_change_explains_path(const IbImageChange *change, const IbPath *path);

/* Stores what a later run needs to recover a change. */
void ib_record_run(const IbSnapshot *snapshot, GimpImage *image);
