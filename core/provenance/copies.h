/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"
#include "core/provenance/cell-means.h"
#include "core/provenance/tiles.h"

/* Add Keyframe copies a figure's art into each pose. If the original is then changed, the copies
 * look as if they had been changed themselves. So the original keeps a record of each state in
 * which it was copied. Images store the format, which docs/document.md gives. */

/* A shown child of a group as it was copied, or a plain layer, whose name is then empty. */
typedef struct {
  guint state;
  IbDigest pixels;
  int look; /* its opacity and mode */
  IbTiles tiles;
  const char *name;
  IbCellMeans *means; /* NULL if the record has none */
} IbCopied;

typedef struct IbCopies IbCopies;

/* The record with the layer as it is now added to it. Free it with g_free(). */
char *ib_copies_add(const IbLayer *layer);

/* Reads the layer's record, which may be missing. Lines that make no sense are skipped. */
IbCopies *ib_copies_read(const IbLayer *original);
void ib_copies_free(IbCopies *copies);

/* All that was copied (IbCopied), by state and from the bottom. */
const GArray *ib_copies_pictures(const IbCopies *copies);

/* Whether the original is as it was at every copy, so that they have nothing to follow. */
gboolean ib_copies_are_current(const IbCopies *copies, const IbLayer *original);

/* Whether `copy` is just what the original was when a copy was made. */
gboolean ib_copies_have_layer(const IbCopies *copies, const IbLayer *copy);

/* What the pixels are a copy of, perhaps with a part changed; or NULL. */
const IbCopied *ib_copies_find(const IbCopies *copies, const IbPixels *pixels);

/* Whether the child of that name was ever copied with the picture's opacity and mode. */
gboolean ib_copies_have_look(const IbCopies *copies, const char *name, IbPicture picture);

/* Whether children of those names were ever copied in that order, from the bottom. */
gboolean ib_copies_have_order(const IbCopies *copies, const GPtrArray *names);

/* Whether the child was added to the original, or shown, after every copy was made. */
gboolean ib_copies_lack_child(const IbCopies *copies, const IbItem *child);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbCopies, ib_copies_free)
