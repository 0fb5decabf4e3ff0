/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

#include "core/model/snapshot.h"

/* A small picture of the whole canvas with a layer or paths on it, made when it is first seen. */
G_DECLARE_FINAL_TYPE(IbThumbnail, ib_thumbnail, IB, THUMBNAIL, GtkImage)

GtkWidget *ib_thumbnail_new(void);

/* Shows the pixels or, if they are NULL, the paths (IbPath). It keeps what it needs of either. */
void ib_thumbnail_set(IbThumbnail *self, IbRect canvas, IbPixels *pixels, const GPtrArray *paths);
