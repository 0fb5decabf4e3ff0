/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/affine.h"
#include "core/geom/line-index.h"
#include "core/model/stroke.h"

/* Samples along a stroke. A closed one is also sampled IB_RING_STEPS times as densely, so that a
 * comparison can start between two samples. */
#define IB_SAMPLES 16
#define IB_RING_STEPS 4
#define IB_RING (IB_SAMPLES * IB_RING_STEPS)

/* A point that moves by fewer pixels than this between two keys counts as fixed. */
#define IB_SAME_POSITION 0.5f

/* Fewer strokes than this fit almost any motion by chance. */
#define IB_FEW_STROKES 3

typedef struct IbStrokeDescriptor IbStrokeDescriptor;

/* The strokes that one end touches, nearest first. */
typedef struct {
  guint n;
  IbStrokeDescriptor *descriptors[IB_MOST_NEAR_LINES];
} IbTouches;

/* A summary of a stroke's shape and connections, for matching. Distances are in canvas pixels. */
struct IbStrokeDescriptor {
  const IbStroke *stroke;
  IbPoint centre;
  IbPoint samples[IB_SAMPLES]; /* midpoints of equal arcs, relative to the centre */
  IbPoint *ring;               /* owned: IB_RING points, likewise, if closed; else NULL */
  float length, radius;        /* the radius is the samples' root mean square */
  int orientation;             /* see ib_line_orientation() */
  IbPoint ends[2];
  IbTouches touches[2];
  gboolean hangs_by[2]; /* whether only that end is attached, as in a limb or a twig */
  gboolean is_tip;      /* a small loop on the end of one stroke: a hand or a head */
  float style_floor;    /* the least style difference from any stroke of the other set */
  guint index;          /* in the set that it was last added to */
};

/* Describes the line in `measure`. `stroke` is only stored, and may be NULL. The connections are
 * left empty; ib_stroke_descriptors_new() in touches.h finds them. */
void ib_stroke_descriptor_init(IbStrokeDescriptor *descriptor, const IbStroke *stroke,
                               const IbMeasure *measure);
void ib_stroke_descriptor_clear(IbStrokeDescriptor *descriptor);

/* Describes its stroke afresh as `map` leaves it, with the same connections. */
void ib_stroke_descriptor_map(IbStrokeDescriptor *descriptor, IbAffine map);
