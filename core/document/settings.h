/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <json-glib/json-glib.h>

#include "core/image/pixels.h"
#include "core/model/settings.h"

/* An image has one set of settings, which both dialogs and the editor share. They are members of
 * the document's `editor` object, named as in ib_settings_table. A script may put anything in that
 * object, so a member that is missing or invalid gives the default, and is not an error.
 *
 * Colours in an IbSettings are in the colour space of `format`. A `stored` document is the data of
 * the image's parasite, or NULL if the image has none. */

/* Takes a document that has been checked, and keeps all its other members. */
void ib_document_set_settings(JsonObject *document, const IbSettings *settings, const Babl *format);

/* FALSE if the document is damaged or newer. */
gboolean ib_stored_is_readable(GBytes *stored);

/* Returns FALSE, and gives the defaults, if the document holds no settings or cannot be read. */
gboolean ib_stored_get_settings(GBytes *stored, const Babl *format, IbSettings *settings);

/* Returns a new stored document with the change applied and everything else kept. Returns NULL if
 * no setting changes, or if the document cannot be read or would grow past its limit. */
GBytes *ib_stored_change_settings(GBytes *stored, const IbSettingsChange *change,
                                  const Babl *format);

/* Whether two stored documents differ in nothing but their settings. */
gboolean ib_stored_equal_but_for_settings(GBytes *a, GBytes *b);
