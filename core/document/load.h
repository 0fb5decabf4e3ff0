/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/model/report.h"
#include "core/model/snapshot.h"

/* The image's document as scripts see it: checked, with each item given by its present name, and
 * with styles for copies of styled paths. Entries that no longer fit are left out, with a warning.
 * An image with none gives the least document. Fails on a damaged or newer one, with the remedy. */
JsonObject *ib_document_load(const IbSnapshot *snapshot, IbWarnings *warnings, GError **error);

/* The stored document's members that only a later release knows (see document-check.h). */
GHashTable *ib_document_later_members(const IbSnapshot *snapshot);

/* FALSE if the image has a damaged or newer document. */
gboolean ib_document_is_readable(const IbSnapshot *snapshot);
