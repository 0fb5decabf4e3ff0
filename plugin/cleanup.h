/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

/* GIMP's Cancel kills a plug-in at once, with no chance to clean up. So a run marks its temporary
 * images, items and files with parasites, and the next run deletes what a killed one left. */

/* Marks the image as temporary. Its duplicates inherit the mark. */
void ib_cleanup_mark(GimpImage *image);
void ib_cleanup_unmark(GimpImage *image);

/* Marks an item that was made for the image, but is not in it. Unmark it before it is inserted or
 * deleted. */
void ib_cleanup_mark_item(GimpItem *item, GimpImage *image);
void ib_cleanup_unmark_item(GimpItem *item);

/* Records the folder that may hold this run's drafts, or for NULL removes the record. GIMP keeps it
 * when it restarts. */
void ib_cleanup_mark_folder(const char *folder);

/* Deletes the images, items and drafts of runs whose processes have ended. */
void ib_cleanup_killed_runs(void);

/* Deletes the images and items that this run has marked. */
void ib_cleanup_this_run(void);
