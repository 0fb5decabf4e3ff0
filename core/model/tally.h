/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/snapshot.h"

/* Checks of an image against limits.h, which can run before its data is fetched from GIMP. Each
 * fails with a message that names the item and the limit. A tally holds the running totals, and
 * starts as zeros. */
typedef struct {
  guint64 strokes, nodes, pixels;
} IbTally;

gboolean ib_tally_path(IbTally *tally, const char *name, gsize strokes, gsize nodes,
                       GError **error);

/* Checks the snapshot's paths, and the bounds of its layers, whose pixels need not be loaded. */
gboolean ib_check_snapshot(const IbSnapshot *snapshot, GError **error);

/* Fails, naming the path, if a coordinate is not finite or lies past the limit. */
gboolean ib_check_path(const IbPath *path, GError **error);

/* Whether so many frames of that size can be drawn. */
gboolean ib_check_frames(IbRect canvas, guint frames, GError **error);

/* Fails, naming what takes the most, if the job cannot fit in `available` bytes. The layers need
 * have no pixels yet, so it counts only what the job is sure to need: its largest layer, its
 * strokes, and one frame if it `draws` any. */
gboolean ib_check_memory(const IbSnapshot *snapshot, gboolean draws, guint64 available,
                         GError **error);
