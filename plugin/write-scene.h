/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/edit/active-track.h"

/* Saves successive scenes in one image. It remembers which GIMP item it made for each of a scene's,
 * and keeps copies of the items that it removed, in case an undo in the editor brings them back. */
typedef struct IbSceneWriter IbSceneWriter;

/* Set `is_source` if the scenes were read from this image. Otherwise every item is made anew. */
IbSceneWriter *ib_scene_writer_new(GimpImage *image, gboolean is_source);
void ib_scene_writer_free(IbSceneWriter *writer);

/* Makes the image's layers, paths and document those that ib_write_scene() gave, as one undo step,
 * changing only what differs. A scene that is past a limit is refused before anything is changed.
 */
gboolean ib_scene_writer_save(IbSceneWriter *writer, const IbSnapshot *wanted, const char *document,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbSceneWriter, ib_scene_writer_free)
