/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"

/* What must be written to an image to give it a document. It borrows the snapshot. */
typedef struct {
  GBytes *document;   /* as stored; NULL if the image has just that already */
  GHashTable *stamps; /* IbItem to its new stamp, or to NULL for none */
} IbDocumentChange;

/* Checks a document as scripts give it against the schema and the image's items. Which layers are
 * keys depends on the settings of a run, so that is left to the run. */
IbDocumentChange *ib_document_store(const IbSnapshot *snapshot, const char *text, GError **error);
void ib_document_change_free(IbDocumentChange *change);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbDocumentChange, ib_document_change_free)
