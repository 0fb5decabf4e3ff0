/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"

/* Add Keyframe copies a figure's art into each pose. If the original is then changed, the copies
 * look as if they had been changed themselves. So the original keeps a record of what it was when
 * it was copied, in which a line is a digest in 16 hexadecimal digits, a space and a name. The name
 * is that of a child, and is empty for the layer as a whole. Images store this format. */

/* The record with the layer as it is now added to it. Free it with g_free(). */
char *ib_copies_add(const IbLayer *layer);

/* Whether `copy` is just what `original` was when a copy was made. */
gboolean ib_copies_have_layer(const IbLayer *original, const IbLayer *copy);

/* The name of the child of `original` that had those pixels when a copy was made; or NULL. Free it
 * with g_free(). */
char *ib_copies_find_child(const IbLayer *original, const IbPixels *pixels);

/* Whether the child was added to `original`, or shown, after every copy was made. */
gboolean ib_copies_lack_child(const IbLayer *original, const IbItem *child);
