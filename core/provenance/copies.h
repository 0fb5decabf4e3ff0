/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"
#include "core/provenance/cell-means.h"
#include "core/provenance/tiles.h"

/* Add Keyframe copies a figure's art into each pose. If the original is then changed, the copies
 * look as if they had been changed themselves. So the original keeps a record of each state in
 * which it was copied. Images store it, in the parasite inbetween-copies, so the format must not
 * change. Each state is a line with a digest in hexadecimal, and then this line for each shown
 * child from the bottom, or once for a plain layer:
 *
 *     DIGEST LOOK X Y WIDTH HEIGHT TILES NAME
 *
 * LOOK is the opacity in thousandths, plus 10,000 for Multiply or 20,000 for another mode than
 * Normal. TILES has 8 hexadecimal digits for each square of the picture, up to 20 each way. NAME is
 * percent-encoded. Each such line may be followed by the mean colours of a grid over a rectangle:
 *
 *     means X,Y,WIDTH,HEIGHT,COLUMNS,ROWS,VALUES
 *
 * VALUES is Base64 of linear, premultiplied RGBA, with a byte for each channel's square root. */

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
