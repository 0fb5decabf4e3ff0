/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Whole zlib streams, as images store them in parasites. */

/* No stream inflates to more than this many times its size. */
#define IB_MOST_INFLATION 1032

GBytes *ib_deflate(gconstpointer data, gsize size);

/* Returns whether the stream is sound, and fills `output` exactly. */
gboolean ib_inflate(GBytes *stream, gpointer output, gsize size);
