/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/geom/rect.h"

/* GIMP's Cancel kills a plug-in where it stands. So a run notes in GIMP what it would leave behind,
 * and the next run clears that away. */

/* The image is only for this run's use, until it is unmarked. Its duplicates are too. */
void ib_cleanup_mark(GimpImage *image);
void ib_cleanup_unmark(GimpImage *image);

/* The item was made for the image, but is not in it. Unmark it before it is inserted or deleted. */
void ib_cleanup_mark_item(GimpItem *item, GimpImage *image);
void ib_cleanup_unmark_item(GimpItem *item);

/* An 8-bit sRGB image with no undo, already marked. A run has one at a time. */
typedef GimpImage IbScratchImage;
IbScratchImage *ib_scratch_image_new(IbRect canvas, GimpImageBaseType type);

/* Deletes it, and the duplicates that an exporter leaves when it crashes. */
void ib_scratch_image_free(IbScratchImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbScratchImage, ib_scratch_image_free)

/* The folder may hold this run's drafts; NULL when none does. The note outlives GIMP. */
void ib_cleanup_mark_folder(const char *folder);

/* Deletes the images, items and drafts of runs that were killed, and of no run that is still going.
 */
void ib_cleanup_killed_runs(void);

/* Deletes the images and items that this run has marked. */
void ib_cleanup_this_run(void);
