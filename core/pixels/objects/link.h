/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/pixels/flow/flow.h"
#include "core/pixels/objects/copy.h"

typedef enum {
  IB_LINK_COPY, /* the second is a transformed copy of the first */
  IB_LINK_FLOW, /* the second was redrawn */
  IB_LINK_BEND, /* there is no second, and the first is deformed by its guides */
  IB_LINK_EXIT, /* one end is missing because it lies off the canvas */
  IB_LINK_FADE, /* no match was found; either end may be missing */
} IbLinkKind;

/* An object as it is in one key, in canvas pixels. */
typedef struct {
  IbTexture *texture; /* owned; NULL if the key lacks the object */
  IbPoint centre;
  float mass, reach;     /* its area by alpha, and its furthest distance from the centre */
  gboolean fills_canvas; /* it hides the whole canvas */
} IbLinkEnd;

/* The rank of the ground that a picture's other objects were lifted off. */
#define IB_GROUND_RANK (-2)

/* An object in one key, its match in the next, and the motion between them. */
typedef struct {
  IbLinkKind kind;
  IbLinkEnd ends[2];
  IbCopy copy;       /* for every kind, its map is the motion of the object as a whole */
  float rank;        /* greater is known to lie in front of its neighbours; 0 if nothing is known */
  gboolean is_layer; /* of a drawing that was taken apart */
  IbFlow *flow;      /* owned; for IB_LINK_FLOW and IB_LINK_BEND */
  GPtrArray *lines;  /* the IbGuideLine whose points are the flow's guides, in order */
  IbColorTransfer *transfers; /* owned: both ways, for a recoloured picture that moves; or NULL */
} IbLink;

/* A guide path that is in both keys: an array of IbGuide. */
typedef GArray IbGuideLine;

/* The constructors take over the objects' textures. For a fade, one object may be NULL. */
IbLink *ib_link_new_copy(IbObject *const objects[2], const IbCopy *copy);
IbLink *ib_link_new_fade(IbObject *const objects[2]);

/* Registers the two objects, guided by `lines` (IbGuideLine). With no second object, it deforms the
 * first by the lines alone. The result is a fade if the objects have too little in common. */
IbLink *ib_link_new_flow(IbObject *const objects[2], GPtrArray *lines);

/* Its flow is from ib_flow_new_rigid(). */
IbLink *ib_link_new_rigid(IbObject *const objects[2], IbAffine global_motion);

/* Tries optical flow alone on two objects that fill the canvas. If that fits closely, it also says
 * which copy they could be, and so saves the search. The result is a fade if it does not fit at
 * all. */
IbLink *ib_link_new_direct(IbObject *const objects[2]);

void ib_link_free(IbLink *link);

/* A new, empty array that owns its IbLink. */
static inline GPtrArray *ib_links_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)ib_link_free);
}

/* The first end that has a texture. */
static inline const IbLinkEnd *ib_link_body(const IbLink *link) {
  return &link->ends[link->ends[0].texture == NULL];
}

/* Its centre in the first key, which is inferred from the map if that key lacks the object. */
IbPoint ib_link_start(const IbLink *link);

/* How many pixels of its in-betweens look wrong. All of an object that only fades counts. */
float ib_link_cost(const IbLink *link);

/* Whether it is a copy, or a flow that leaves hardly any conflict. */
gboolean ib_link_fits_closely(const IbLink *link);

/* Whether its map moves it by less than a hundredth of a pixel. */
gboolean ib_link_stays(const IbLink *link);

/* The sum of ib_link_cost() over an array of links, and whether any of them fades or has a defect.
 */
float ib_links_cost(const GPtrArray *links);
gboolean ib_links_are_flawed(const GPtrArray *links);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(IbLink, ib_link_free)
