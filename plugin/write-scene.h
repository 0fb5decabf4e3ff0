/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/edit/active-track.h"

/* Saves works in one image, again and again. It remembers which of GIMP's items it made for a
 * work's, and keeps copies of the items that it removed, in case an undo brings them back. */
typedef struct IbSceneWriter IbSceneWriter;

/* `is_source` if the works were read from this image; else it gets new items for all of theirs. */
IbSceneWriter *ib_scene_writer_new(GimpImage *image, gboolean is_source);
void ib_scene_writer_free(IbSceneWriter *writer);

/* Makes the image's layers, paths and document those of the work, as one undo step, changing only
 * what differs. A work that cannot be stored is refused before anything is changed. */
gboolean ib_scene_writer_save(IbSceneWriter *writer, const IbScene *scene, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSceneWriter, ib_scene_writer_free)
