/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

/* Checks what the schema cannot, in a document that fits it: that each track has keys and a name of
 * its own, that its times are in order, and that its parents exist and make no circle. The error
 * names the entry and the remedy. */
gboolean ib_document_check_tracks(JsonObject *document, GError **error);
