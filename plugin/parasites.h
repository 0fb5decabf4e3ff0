/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "core/read/document-store.h"

/* Notes that we made an item, with its present name and the `hash` of its contents. */
void ib_item_set_made(GimpItem *item, guint64 hash);
void ib_item_forget_made(GimpItem *item);

/* Whether we made the item, and if so, whether it still has that name and hash. */
gboolean ib_item_was_made(GimpItem *item);
IbOrigin ib_item_origin(GimpItem *item, guint64 hash);

/* Whether we made the item and it still has that hash, whatever its name. */
gboolean ib_item_has_hash(GimpItem *item, guint64 hash);

/* An in-between's position among the user's keys; negative if it has no note of that. */
void ib_item_set_made_at(GimpItem *item, double position);
double ib_item_get_made_at(GimpItem *item);

/* The item's stamp (see core/model/stamp.h); NULL is none. */
char *ib_item_get_stamp(GimpItem *item);

/* The data of the image's parasite, or NULL. */
GBytes *ib_image_get_note(GimpImage *image, const char *name);

/* The document as it is stored, or NULL. */
GBytes *ib_image_get_document(GimpImage *image);
void ib_image_set_document(GimpImage *image, GBytes *document);
void ib_image_change_document(GimpImage *image, const IbDocumentChange *change);
