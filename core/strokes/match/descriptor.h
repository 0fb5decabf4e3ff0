/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/geom/line-index.h"
#include "core/model/stroke.h"

/* Points that stand for a stroke, and how many starts round a closed one lie between two. */
#define IB_SAMPLES 16
#define IB_RING_STEPS 4
#define IB_RING (IB_SAMPLES * IB_RING_STEPS)

/* Pixels. A point that moves less between two keys was meant to stay. */
#define IB_SAME_POSITION 0.5f

typedef struct IbStrokeDescriptor IbStrokeDescriptor;

/* The strokes that one end touches, nearest first. */
typedef struct {
  guint n;
  IbStrokeDescriptor *descriptors[IB_MOST_NEAR_LINES];
} IbTouches;

/* What pairing knows of a stroke. */
struct IbStrokeDescriptor {
  const IbStroke *stroke;
  IbPoint centre;
  IbPoint samples[IB_SAMPLES]; /* the middles of even steps, less the centre */
  IbPoint *ring;               /* IB_RING such points round a closed stroke, else NULL */
  float length, radius;        /* the radius is the samples' root mean square */
  IbPoint ends[2];
  IbTouches touches[2];
  gboolean hangs_by[2]; /* whether it hangs by that end alone, like a limb or a twig */
  gboolean is_tip;      /* a small ring on the end of one stroke: a hand or a head */
  float style_floor;    /* the difference in style from the most alike on the other side */
  guint index;          /* its place in the last crowd that it joined */
};

void ib_stroke_descriptor_init(IbStrokeDescriptor *descriptor, const IbStroke *stroke,
                               const IbMeasure *measure);
void ib_stroke_descriptor_clear(IbStrokeDescriptor *descriptor);

/* Whether no turn of it would show: a dot or a circle. */
gboolean ib_stroke_descriptor_is_round(const IbStrokeDescriptor *descriptor);
