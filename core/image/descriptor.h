/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/image/pixels.h"

/* The bins of the colour histogram along each of red, green and blue. */
#define IB_DESCRIPTOR_LEVELS 4
#define IB_DESCRIPTOR_COLORS (IB_DESCRIPTOR_LEVELS * IB_DESCRIPTOR_LEVELS * IB_DESCRIPTOR_LEVELS)

/* A summary of a layer's art, for judging whether two layers show the same thing: a colour
 * histogram and shape moments. They do not change when the art is moved or rotated, and change
 * little when it is redrawn in another pose. Any paper is left out. */
typedef struct {
  gboolean is_on_paper;               /* the art is on an even, opaque background */
  float colors[IB_DESCRIPTOR_COLORS]; /* the histogram of the ink over white; sums to 1 */
  double amount;                      /* of ink, in square pixels */
  double width;                       /* of its lines or blobs, in pixels */
  double radius;                      /* of gyration, in pixels */
  double roundness;                   /* 0 for a straight line, 1 for a disc */
  IbRect bounds;
} IbImageDescriptor;

/* Free with g_free(). Large pictures are sampled, so the time is bounded. */
IbImageDescriptor *ib_image_descriptor_new(const IbPixels *pixels, IbRect canvas);

/* Two drawings of one character are usually within this distance, and unrelated ones beyond it. */
#define IB_ALIKE 1.0

/* Beyond this distance they have nothing in common. */
#define IB_UNLIKE 1.7

/* The distance is 0 for the same art, and has no upper bound. */
double ib_image_descriptor_distance(const IbImageDescriptor *a, const IbImageDescriptor *b);

/* The share of the colour histograms that differs, from 0 to 1. No transform changes it. */
double ib_image_descriptor_color_distance(const IbImageDescriptor *a, const IbImageDescriptor *b);

/* Whether one could be the other moved, turned or scaled. */
gboolean ib_image_descriptor_is_copy(const IbImageDescriptor *a, const IbImageDescriptor *b);

/* Whether both are line drawings, with lines of about one width. */
gboolean ib_image_descriptors_share_pen(const IbImageDescriptor *a, const IbImageDescriptor *b);
