/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/model/report.h"
#include "core/model/snapshot.h"

/* Returns a new object: the image's document as scripts see it. It is validated, items are given by
 * their present names, and copies of a styled path get its style. Entries that no longer fit their
 * items are left out, with a warning. An image with no document gives one that has only a version.
 * A damaged or newer one gives NULL, and an error with the remedy. */
JsonObject *ib_document_load(const IbSnapshot *snapshot, IbWarnings *warnings, GError **error);

/* Returns a new set of the stored members that only a later release knows (see check.h). */
GHashTable *ib_document_later_members(const IbSnapshot *snapshot);

/* FALSE if the image has a damaged or newer document. */
gboolean ib_document_is_readable(const IbSnapshot *snapshot);
