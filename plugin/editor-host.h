/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <libgimp/gimp.h>

#include "ui/editor/host.h"

/* GIMP as the editor's host, for an image that was just read as `snapshot`. */
IbHost *ib_editor_host_new(GimpImage *image, IbSnapshot *snapshot);
void ib_editor_host_free(IbHost *host);

/* Fails if the image has a floating selection. Saving reorders layers, and GIMP lets none go above
 * one. */
gboolean ib_check_anchored(GimpImage *image, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbHost, ib_editor_host_free)
