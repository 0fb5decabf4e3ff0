/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/snapshot.h"
#include "core/provenance/recorded-pixels.h"

/* Add Keyframe copies a figure's art into each pose. If the original is then changed, the copies
 * look as if they had been changed themselves. So the original keeps a record of each state in
 * which it was copied. Images store it, in the parasite inbetween-copies, so the format must not
 * change. Each state is a line with a digest in hexadecimal, and then this line for each shown
 * child from the bottom, or once for a plain layer:
 *
 *     DIGEST LOOK X Y WIDTH HEIGHT PIXELS NAME
 *
 * LOOK is the opacity in thousandths, plus 10,000 for Multiply or 20,000 for another mode than
 * Normal. PIXELS is as in recorded-pixels.h, or "-" if they are left out or an earlier line has
 * them. NAME is percent-encoded. The record of a copy starts with the state that it came from:
 *
 *     from DIGEST */

/* A shown child of a group as it was copied, or a plain layer, whose name is then empty. */
typedef struct {
  guint state; /* from 1 */
  IbDigest pixels;
  int look; /* its opacity and mode */
  const char *name;
  IbRecorded *recorded; /* NULL if the record has no pixels for it */
} IbCopied;

typedef struct IbCopies IbCopies;

/* Returns the record with the layer as it is now added to it, and sets the record that a copy of it
 * starts with. Free both with g_free(). The pixels are left out if the layer is itself a copy of
 * one that is lower in the image, as its copies then follow that. States that no layer of the
 * image refers to are dropped. A copy that comes back without its state is merged against another,
 * so all in which it differs from that counts as its own, and is kept. */
char *ib_copies_add(const IbLayer *layer, const IbSnapshot *snapshot, char **of_copy);

/* Reads the layer's record, which may be missing. Lines that make no sense are skipped, and so is a
 * state that was cut short. */
IbCopies *ib_copies_read(const IbLayer *original);
void ib_copies_free(IbCopies *copies);

/* All that was copied (IbCopied), by state and from the bottom. */
const GArray *ib_copies_pictures(const IbCopies *copies);

/* Whether `copy` is just what the original was when it was copied. */
gboolean ib_copies_have_layer(const IbCopies *copies, const IbLayer *copy);

/* What the pixels are an exact copy of, or NULL. */
const IbCopied *ib_copies_find(const IbCopies *copies, const IbPixels *pixels);

/* Whether the child of that name was ever copied with the picture's opacity and mode. */
gboolean ib_copies_have_look(const IbCopies *copies, const char *name, IbPicture picture);

/* Whether children of those names were ever copied in that order, from the bottom. */
gboolean ib_copies_have_order(const IbCopies *copies, const GPtrArray *names);

/* Whether the copy came from that state, or does not say which it came from. */
gboolean ib_copies_could_be_from(const IbCopies *copies, const IbItem *copy, guint state);

/* Whether the child was added to the original, or shown, after that copy was made. */
gboolean ib_copies_lack_child(const IbCopies *copies, const IbItem *copy, const IbItem *child);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbCopies, ib_copies_free)
