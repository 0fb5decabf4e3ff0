/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/flow.h"
#include "core/pixels/objects/copy.h"

typedef enum {
  IB_LINK_COPY, /* the second was made from the first */
  IB_LINK_FLOW, /* it was drawn anew */
  IB_LINK_BEND, /* only its guides were moved, and there is no second */
  IB_LINK_EXIT, /* one is missing, as it lies past the canvas */
  IB_LINK_FADE, /* no match was found; either may be missing */
} IbLinkKind;

/* An object as one key has it. */
typedef struct {
  IbTexture *texture; /* or NULL */
  IbPoint centre;
  float mass, reach;     /* pixels; from its centre to its furthest */
  gboolean fills_canvas; /* it hides the whole canvas */
} IbLinkEnd;

/* The way from an object in one key to its partner in the next. */
typedef struct {
  IbLinkKind kind;
  IbLinkEnd ends[2];
  IbCopy copy;      /* whatever the kind, its map is where the object goes as a whole */
  int rank;         /* 1 if it is known to lie in front of its neighbours, -1 if behind, else 0 */
  IbFlow *flow;     /* for those two kinds */
  GPtrArray *lines; /* the IbGuideLine whose points are the flow's guides, in order */
} IbLink;

/* A stroke that is in both keys: an array of IbGuide. */
typedef GArray IbGuideLine;

/* Each takes the objects' textures. */
IbLink *ib_link_new_copy(IbObject *const objects[2], const IbCopy *copy);
IbLink *ib_link_new_fade(IbObject *const objects[2]);

/* Registers the two, or with no second bends the first, by `lines` (IbGuideLine). It is a fade if
 * they have nothing in common. */
IbLink *ib_link_new_flow(IbObject *const objects[2], GPtrArray *lines);

void ib_link_free(IbLink *link);

/* The first end that has anything. */
static inline const IbLinkEnd *ib_link_body(const IbLink *link) {
  return &link->ends[link->ends[0].texture == NULL];
}

/* Where its centre starts, even if it is not yet there to be seen. */
IbPoint ib_link_start(const IbLink *link);

/* Whether it stays where it is, as a whole. */
gboolean ib_link_stays(const IbLink *link);
