/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/model/report.h"
#include "core/model/snapshot.h"

/* GIMP moves layers and paths when an image is scaled, cropped, flipped or rotated, but knows
 * nothing of the document's coordinates. So a stored document with transforms records the canvas's
 * size and where each track's paint lay. Loading finds the change that best explains where the
 * paint is now, and applies it to the transforms and pivots. The reference to each track's first
 * layer has them as "canvas", "corner" and "size", each two numbers of pixels. */

/* Whether any track has a transform. The document need not have been checked. */
gboolean ib_document_has_transforms(JsonObject *document);

/* The same for a document's text, as given or as stored. The snapshot then needs its pixels. The
 * text need not end in a NUL, and may be NULL if `length` is 0. */
gboolean ib_document_needs_pixels(const char *text, gsize length);

/* Adds that record to the stored reference to a track's layer, unless the layer is empty. */
void ib_reference_record_place(JsonObject *reference, const IbSnapshot *snapshot,
                               const IbLayer *layer);

/* Changes a stored document, whose references are not yet resolved. Warns if the canvas has another
 * size and nothing explains it. */
void ib_document_follow_image(JsonObject *document, const IbSnapshot *snapshot,
                              IbWarnings *warnings);
