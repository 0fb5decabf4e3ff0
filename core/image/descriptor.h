/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

/* Levels of each of red, green and blue among which a portrait shares out its colours. */
#define IB_DESCRIPTOR_LEVELS 4
#define IB_DESCRIPTOR_COLORS (IB_DESCRIPTOR_LEVELS * IB_DESCRIPTOR_LEVELS * IB_DESCRIPTOR_LEVELS)

/* What a layer's art looks like, in a few numbers that do not change when it is moved or turned,
 * and change little when it is drawn again in another pose. Paper is no part of it. */
typedef struct {
  gboolean is_on_paper;               /* it is marks on an even, opaque ground */
  float colors[IB_DESCRIPTOR_COLORS]; /* shares of the ink, as seen on white */
  double amount;                      /* of ink, in square pixels */
  double width;                       /* of its lines or blobs, in pixels */
  double radius;                      /* of gyration, in pixels */
  double roundness;                   /* 0 for a straight line, 1 for a disc */
  IbRect bounds;
} IbImageDescriptor;

/* Free with g_free(). Large pictures are sampled, so the time is bounded. */
IbImageDescriptor *ib_image_descriptor_new(const IbPixels *pixels, IbRect canvas);

/* Two drawings of one character are mostly nearer than this, and other things further. */
#define IB_ALIKE 1.0

/* 0 for the same art, and without limit. */
double ib_image_descriptor_distance(const IbImageDescriptor *a, const IbImageDescriptor *b);

/* Whether one could be the other moved, turned or scaled. */
gboolean ib_image_descriptor_is_copy(const IbImageDescriptor *a, const IbImageDescriptor *b);
