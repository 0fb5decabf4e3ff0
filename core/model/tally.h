/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/report.h"
#include "core/model/snapshot.h"

/* The size of a job so far, to refuse one that is past a limit before its data is fetched. It
 * starts as zeros. Each function fails with a message that names the item, and the limit. */
typedef struct {
  guint64 strokes, nodes, pixels;
} IbTally;

gboolean ib_tally_path(IbTally *tally, const char *name, gsize strokes, gsize nodes,
                       GError **error);

/* Tallies its paths, and the bounds of its layers, which need have no pixels yet. */
gboolean ib_check_snapshot(const IbSnapshot *snapshot, GError **error);

/* Fails, naming the path, if a point of it is no number or lies past the limit. */
gboolean ib_check_path(const IbPath *path, GError **error);

/* Whether so many frames of that size can be drawn. */
gboolean ib_check_frames(IbRect canvas, guint frames, GError **error);

/* Fails, naming what takes the most, if the job cannot fit in `available` bytes. The layers need
 * have no pixels yet, so it counts only what the job is sure to need: its largest layer, its
 * strokes, and one frame if it `draws` any. */
gboolean ib_check_memory(const IbSnapshot *snapshot, gboolean draws, guint64 available,
                         GError **error);
