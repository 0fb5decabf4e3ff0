/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"

/* What must be written to an image to give it a document. It borrows the snapshot. */
typedef struct {
  GBytes *document;   /* the stored form; NULL if the image has exactly that already */
  GHashTable *stamps; /* IbItem to its new stamp, or to NULL for none */
} IbDocumentChange;

/* Validates a document as scripts give it against the schema and the image's items, and converts it
 * to the stored form. Returns NULL on error. Whether an item is a key is not checked, since that
 * depends on the settings of each run. */
IbDocumentChange *ib_document_store(const IbSnapshot *snapshot, const char *text, GError **error);
void ib_document_change_free(IbDocumentChange *change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbDocumentChange, ib_document_change_free)
